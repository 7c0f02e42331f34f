version: "3"

includes:
  torch:
    taskfile: tasks/torch.yml
    flatten: true
  release:
    taskfile: tasks/release.yml
    flatten: true

vars:
  TEMPL: go run github.com/a-h/templ/cmd/templ@v0.3.1118

tasks:
  default:
    desc: Build ./zhengming
    cmds:
      - go build -o zhengming{{exeExt}} .

  generate:
    desc: Regenerate the pages, the character tables and the vector kernels (needs Debian's unicode-data and opencc)
    cmds:
      - "{{.TEMPL}} generate -path views"
      - go generate ./...

  node-modules:
    internal: true
    sources: [package-lock.json]
    generates: [node_modules/.package-lock.json]
    cmds:
      - npm ci --no-audit --no-fund

  lint:
    desc: Lint the Go and the JavaScript (needs golangci-lint and Node.js)
    deps: [node-modules]
    cmds:
      - go vet ./...
      - golangci-lint run
      - npx eslint .
      - npx tsc

  test:
    desc: Run the tests; those that need Chromium, axe-core or $ZHENGMING_SHARED skip without them
    cmds:
      - go test ./...

  test-arm:
    desc: Test the encoder's NEON and portable kernels, and the CRF, as 64-bit Arm (needs qemu-user)
    cmds:
      - GOARCH=arm64 go test -exec qemu-aarch64 ./pipeline/tagger/lstm ./pipeline/crf

  train:
    desc: Rebuild every embedded model from $ZHENGMING_SHARED/corpus
    requires:
      vars: [ZHENGMING_SHARED]
    vars:
      TRAIN: ./zhengming-torch train --corpus "$ZHENGMING_SHARED/corpus"
      FOLDS: .task/folds
      MODELS: [bilstm-crf, crf, lstm-crf, plain-bilstm-crf]
    cmds:
      - task: torch
      - "{{.TRAIN}} terms --lists"
      - task: torch
      - "{{.TRAIN}} aligner"
      - task: torch
      - for: { var: MODELS }
        cmd: "{{.TRAIN}} tagger --model {{.ITEM}} -o pipeline/tagger/models/{{.ITEM}}.classical.weights"
      - task: torch
      - for: { var: MODELS }
        cmd: "{{.TRAIN}} tagger --model {{.ITEM}} --lang modern -o pipeline/tagger/models/{{.ITEM}}.modern.weights"
      - mkdir -p {{.FOLDS}}
      - for: [0, 1, 2]
        cmd: "{{.TRAIN}} tagger --hold-back {{.ITEM}} --effort 0.4 -o {{.FOLDS}}/fold{{.ITEM}}.weights"
      - for: [0, 1, 2]
        cmd: "{{.TRAIN}} tagger --hold-back {{.ITEM}} --effort 0.25 --lang modern -o {{.FOLDS}}/modern-fold{{.ITEM}}.weights"
      - task: torch
      - "{{.TRAIN}} terms --taggers {{.FOLDS}}"

  bench:
    desc: Time every feature on a chapter, a book and ten books; $HUNALIGN and $FAST_ALIGN add the peers
    requires:
      vars: [ZHENGMING_SHARED]
    cmds:
      - go test ./bench -run '^$' -bench '{{.CLI_ARGS | default "."}}' -benchtime 3x -timeout 2h
