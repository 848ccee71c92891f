#pragma once

#include <memory>
#include <span>
#include <vector>

namespace tickwire::detail {

/// A constant list that copies share.
template <class T>
class SharedData {
 public:
  SharedData(std::vector<T> data = {})
      : data_(std::make_shared<const std::vector<T>>(std::move(data))) {}
  std::span<const T> get() const { return *data_; }
  bool operator==(const SharedData& other) const {
    return data_ == other.data_ || *data_ == *other.data_;
  }

 private:
  std::shared_ptr<const std::vector<T>> data_;
};

}  // namespace tickwire::detail
