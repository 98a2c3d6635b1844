packages:
  - packages/*
  - apps/*
  - tools/*

engineStrict: true
strictPeerDependencies: true
saveExact: true
onlyBuiltDependencies: [better-sqlite3, node-pty]
ignoredBuiltDependencies: [esbuild, msedge-tts]

packageExtensions:
  # Under TypeScript 7 this version cruises no modules and exits 0, so it gets a compiler of its own.
  dependency-cruiser:
    dependencies:
      typescript: 6.0.3
