appId: app.reprise.desktop
productName: Reprise
directories:
  buildResources: build
  output: dist
# better-sqlite3 ships Node-API binaries for every system.
npmRebuild: false
files:
  - out/**
  - package.json
  - LICENSE
  # The Claude Code binary is proprietary. Reprise runs the one that the user installed.
  - '!**/node_modules/@anthropic-ai/claude-agent-sdk-*/**'
  - '!**/node_modules/better-sqlite3/{deps,src}/**'
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
mac:
  target: dmg
  category: public.app-category.developer-tools
win:
  target: nsis
linux:
  target: [AppImage, deb]
  executableName: reprise
  category: Development
  maintainer: Reprise
