name: Nightloom council
description: Has several vendors' models review a pull request, and posts one review that follows each push.
branding: { icon: users, color: purple }

inputs:
  token:
    description: Reads the pull request and posts the review. It needs pull-requests write permission.
    default: ${{ github.token }}
  pull-request:
    description: The pull request's number.
    default: ${{ github.event.pull_request.number }}
  config:
    description: A nightloom.yaml, from a checkout of your own branch, never of a fork. Left out, the council is seated from the keys in env.
    default: ""
  fail-on:
    description: The verdict (fix, rethink) or severity (blocker, major, minor, nit) that fails the step, or never. An undecided review always fails it.
    default: never
  max-cost:
    description: The most that one review may cost, in US dollars. Left out, council.maxCost.
    default: ""

outputs:
  verdict:
    description: ship, fix, rethink or undecided; or skipped, on a Dependabot run that has no key.
    value: ${{ steps.review.outputs.verdict }}
  report:
    description: The folder that holds report.json, report.md and report.html. Empty if the commit had its review already.
    value: ${{ steps.review.outputs.report }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
      with:
        node-version: 24
        package-manager-cache: false

    - name: Build the council
      shell: bash
      working-directory: ${{ github.action_path }}
      # The providers' keys are in this step's environment too, and no package's install script may see them.
      run: |
        kept=()
        while IFS= read -r line; do kept+=("$line"); done < <(env | grep -iE '^(PATH|HOME|(https?|no)_proxy|NODE_EXTRA_CA_CERTS|p?npm_config_registry)=')
        pnpm() { env -i "${kept[@]}" CI=1 npx -y pnpm@12.30.1 "$@"; }
        pnpm install --frozen-lockfile --filter . --filter "@nightloom/council-runner..."
        pnpm --filter "@nightloom/council-runner..." run build

    - name: Review
      id: review
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ inputs.pull-request }}
        CONFIG: ${{ inputs.config }}
        FAIL_ON: ${{ inputs.fail-on }}
        MAX_COST: ${{ inputs.max-cost }}
        HEAD_SHA: ${{ github.event.pull_request.head.sha }}
        AUTHOR: ${{ github.event.pull_request.user.login }}
        FROM_FORK: ${{ github.event.pull_request.head.repo.full_name != github.repository }}
      run: |
        if [ -z "$PULL_REQUEST" ]; then
          echo "::error::This event has no pull request; set the input pull-request."
          exit 2
        fi
        if [[ "$GITHUB_ACTOR $AUTHOR" == *"dependabot[bot]"* ]] && ! grep -qE '^\w*_KEY=.' < <(env); then
          why="GitHub gives Dependabot's runs none of the repository's secrets. To review them, add the keys as Dependabot secrets."
          echo "::notice::The council skipped this pull request. $why"
          echo "The council skipped this pull request. $why" >>"$GITHUB_STEP_SUMMARY"
          printf 'verdict=skipped\nreport=\n' >>"$GITHUB_OUTPUT"
          exit 0
        fi
        flags=(--pr "$PULL_REQUEST" --post --json --fail-on "$FAIL_ON")
        if [ -n "$MAX_COST" ]; then flags+=(--max-cost "$MAX_COST"); fi
        if [ -n "$CONFIG" ]; then
          # A configuration says where keys are sent, so it must not come from the fork or from a merge with it.
          checkout=$(git -C "$(dirname "$CONFIG")" cat-file -p HEAD 2>/dev/null && git -C "$(dirname "$CONFIG")" rev-parse HEAD || true)
          if [ "$FROM_FORK" = true ] && [ -n "$HEAD_SHA" ] && grep -qxE "(parent )?$HEAD_SHA" <<<"$checkout"; then
            echo "::error::The checkout holds the fork's code; check out the base branch for the council's configuration."
            exit 2
          fi
          flags+=(--config "$(realpath "$CONFIG")")
        fi

        # In an empty folder, so that nothing in the workspace is read by default.
        cd "$(mktemp -d "$RUNNER_TEMP/council.XXXXXX")"
        # Text from a model or a diff must not act as a workflow command.
        resume=$(node -p "crypto.randomUUID()")
        echo "::stop-commands::$resume"
        status=0
        node "$GITHUB_ACTION_PATH/apps/council-runner/bin/council.js" review "${flags[@]}" 2>&1 >result.json || status=$?
        echo "::$resume::"

        if [ -s result.json ]; then
          report=$(node -p "require('./result.json').folder ?? ''")
          echo "verdict=$(node -p "require('./result.json').verdict")" >>"$GITHUB_OUTPUT"
          echo "report=$report" >>"$GITHUB_OUTPUT"
          # A summary of over 1 MiB would be dropped whole.
          if [ -n "$report" ]; then head -c 1000000 "$report/report.md"; else echo "This commit had its review already."; fi >>"$GITHUB_STEP_SUMMARY"
        fi
        exit "$status"
