appId: app.faultline.desktop
productName: Faultline
artifactName: faultline-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: assets
publish: null

files:
  - dist/{electron,renderer}/**
  - assets/icon.png
  - LICENSE
  - '!node_modules/node-addon-api/**'
  - '!node_modules/better-sqlite3/{deps,src}/**'
  # `platform` is the one that builds, so each package is built on its own system.
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}).node'
extraResources:
  - examples

# better-sqlite3 ships Node-API binaries, which Electron loads as they are.
npmRebuild: false
asarUnpack:
  - '**/*.node'

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # Flipping fuses breaks the signature that Apple silicon insists on.
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, deb]
  category: Development
  # The command of the npm package is `faultline`, and both may be installed.
  executableName: faultline-desktop
  maintainer: Faultline contributors
  syncDesktopName: true

# The default starts it from the menu with --no-sandbox.
appImage:
  executableArgs: []

mac:
  target:
    - target: dmg
      arch: [x64, arm64]
  category: public.app-category.developer-tools
  # Lets a folder or a file be dropped on the Dock icon, and listed under Open Recent.
  extendInfo:
    CFBundleDocumentTypes:
      - CFBundleTypeRole: Viewer
        LSHandlerRank: None
        LSItemContentTypes: [public.folder, public.data]

win:
  target: nsis
