appId: org.patchwindow.designer
productName: Patchwindow
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: build/icon.png
directories:
  output: release
# The bundles hold their dependencies, so nothing from node_modules is packed.
files:
  - dist/desktop/**
  - dist/page/**
  - dist/cli/*.cjs
  - LICENSE
extraMetadata:
  # A deb must have one. The release workflow puts the repository's address in place of this reserved name.
  homepage: https://patchwindow.example
npmRebuild: false
# The app never updates itself, so it needs no update feed.
publish: null
electronFuses:
  # The patchwindow command that the app installs runs on the app's own Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  # Electron 25, which CI tests in, lacks this fuse. The test of the packed app leaves it out.
  grantFileProtocolExtraPrivileges: false
  # The app keeps no cookies, and on macOS this would ask for the Keychain.
  enableCookieEncryption: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
win:
  target: [nsis, zip]
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
mac:
  category: public.app-category.developer-tools
  # Ventura, the oldest that Electron 45 runs on.
  minimumSystemVersion: '13.0'
  target:
    - target: dmg
      arch: [x64, arm64]
  # Ad hoc, with no certificate. Apple silicon runs nothing that has no signature at all.
  identity: '-'
  hardenedRuntime: false
linux:
  category: Development
  # The deb puts this name on PATH, where `patchwindow` is the command line.
  executableName: patchwindow-desktop
  maintainer: The Patchwindow maintainers
  target: [AppImage, deb]
