#include <tickwire/server/Page.hpp>

namespace tickwire::web {

PageFiles gamelessPage() { return {}; }

}  // namespace tickwire::web
