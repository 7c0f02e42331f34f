version: "3"

vars:
  TORCH_DIR: '{{env "LIBTORCH" | default (joinPath .ROOT_DIR ".libtorch")}}'
  # The variant from conda-forge. For a GPU, set LIBTORCH_BUILD to 'cuda*'.
  TORCH_BUILD: '{{env "LIBTORCH_BUILD" | default "cpu*"}}'
  # Not CGO_CXXFLAGS and CGO_LDFLAGS, which would have Go compile SQLite again.
  WITH_TORCH: >-
    CGO_ENABLED=1 CPLUS_INCLUDE_PATH="{{.TORCH_DIR}}/include" LIBRARY_PATH="{{.TORCH_DIR}}/lib"
  TORCH_LINK: >-
    -ldflags '-extldflags "-Wl,-rpath,{{.TORCH_DIR}}/lib -L{{.TORCH_DIR}}/lib"'

tasks:
  libtorch:
    internal: true
    run: once
    cmds:
      - task: micromamba
      - micromamba create --yes --quiet --prefix "{{.TORCH_DIR}}" --override-channels --channel conda-forge 'libtorch=2.14.*={{.TORCH_BUILD}}'
    status:
      - test -f "{{.TORCH_DIR}}/include/ATen/ATen.h"

  micromamba:
    internal: true
    preconditions:
      - sh: command -v micromamba
        msg: >-
          Installing libtorch needs micromamba. Install it
          (https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html),
          or set LIBTORCH to a folder that already holds libtorch's include/ and lib/.
      - sh: test ! -e "{{.TORCH_DIR}}" || test -d "{{.TORCH_DIR}}/conda-meta"
        msg: "{{.TORCH_DIR}} exists and holds no libtorch. Set LIBTORCH to a new folder."

  torch:
    desc: Install libtorch from conda-forge into .libtorch (or $LIBTORCH), and build ./zhengming-torch
    deps: [libtorch]
    cmds:
      - "{{.WITH_TORCH}} go build -tags torch {{.TORCH_LINK}} -o zhengming-torch ."

  torch-test:
    desc: Test training, and the libtorch encoder against the built-in one
    deps: [libtorch]
    cmds:
      - "{{.WITH_TORCH}} go test -tags torch {{.TORCH_LINK}} ./pipeline/tagger/..."

  torch-lint:
    desc: Lint the code that only the torch build has
    deps: [libtorch]
    cmds:
      - "{{.WITH_TORCH}} golangci-lint run --allow-parallel-runners --build-tags torch ./pipeline/tagger/..."
