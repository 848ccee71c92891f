<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tickwire-replay">
    <comment>Tickwire replay</comment>
    <glob pattern="*.twr"/>
  </mime-type>
</mime-info>
