version: "3"

tasks:
  release:
    desc: Make the archives in dist/ (Windows needs mingw-w64, and macOS needs zig)
    cmds:
      - bash tasks/release.sh {{.CLI_ARGS}}
