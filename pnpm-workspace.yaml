packages:
  - packages/*
  - apps/*
  - tools/*

engineStrict: true
ignoredBuiltDependencies: [esbuild, msedge-tts]
onlyBuiltDependencies: [better-sqlite3, node-pty]

packageExtensions:
  # Under TypeScript 7 this version cruises no modules and exits 0, so it gets a compiler of its own.
  dependency-cruiser:
    dependencies:
      typescript: 6.0.3
patchedDependencies:
  sandwich-stream@2.0.2: patches/sandwich-stream@2.0.2.patch
saveExact: true
strictPeerDependencies: true
updateNotifier: false
