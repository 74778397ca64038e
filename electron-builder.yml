appId: org.patchwindow.designer
productName: Patchwindow
directories:
  output: release
# The bundles hold their dependencies, so nothing from node_modules is packed.
files:
  - dist/desktop/**
  - dist/page/**
npmRebuild: false
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  # Electron 25, which CI tests in, lacks this fuse and cannot be packed with it.
  grantFileProtocolExtraPrivileges: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
linux:
  category: Development
  target: dir
