name: Witness
description: Replay specs in a real browser, and get PASS or FAIL with the cause and a report.
branding:
  icon: eye
  color: green

inputs:
  spec:
    description: Spec files, folders or globs, by lines or spaces. By default, those of witness.config.json.
  url:
    description: The app's address, in place of each spec's serve or base.
  out:
    description: The folder for reports and pictures. Left at its default, it gives way to that of witness.config.json.
    default: witness-out
  install-browser:
    description: Download Playwright's browser. With false, the runner's own is used.
    default: 'true'
  browser:
    description: chromium, firefox, webkit or all; several by commas. By default, each spec's own.
  start:
    description: A command that starts the app, such as "npm run dev".
  reset:
    description: A command that resets the app's data before each spec. The specs then run one at a time.
  offline:
    description: Answer data requests from each spec's saved network, with no back end.
    default: 'false'
  shard:
    description: The part of the suite to run, such as 2/4.
  merge:
    description: In place of spec, the folder into which the shards' artifacts were downloaded.
  args:
    description: More flags for the command, such as "--strict --workers 1".
  comment:
    description: Keep one comment on the pull request up to date. The job needs permission to write to pull requests.
    default: 'false'
  pr:
    description: The number of the pull request to comment on. By default, the one that the event is about.
  github-token:
    description: The token for the comment.
    default: ${{ github.token }}
  publish:
    description: Also upload the report to s3://bucket/prefix, with the AWS_* variables of the step, and link to it.
  public-url:
    description: The bucket's public URL, for a link that doesn't expire.
  artifact-name:
    description: By default, witness-JOB-INDEX-OUT, from the job's id, its place in the matrix and the output folder.

outputs:
  verdict:
    description: PASS, FAIL or ERROR.
    value: ${{ steps.verify.outputs.verdict }}
  passed:
    description: How many specs passed.
    value: ${{ steps.verify.outputs.passed }}
  failed:
    description: How many specs failed.
    value: ${{ steps.verify.outputs.failed }}
  errors:
    description: How many specs got no verdict.
    value: ${{ steps.verify.outputs.errors }}
  total:
    description: How many specs there were.
    value: ${{ steps.verify.outputs.total }}
  report:
    description: The path of report.html.
    value: ${{ steps.verify.outputs.report }}
  folder:
    description: A copy of the output folder with only what Witness wrote, for an upload step of your own.
    value: ${{ steps.verify.outputs.folder }}
  report-url:
    description: The published report's link, or else the artifact's.
    value: ${{ steps.announce.outputs.report-url }}

runs:
  using: composite
  steps:
    - name: Set up Witness
      id: setup
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/setup.sh"

    - name: Verify
      id: verify
      shell: bash
      env:
        ACTION_NODE: ${{ steps.setup.outputs.node }}
        ACTION_SCRIPT: ${{ steps.setup.outputs.script }}
        INPUT_SPEC: ${{ inputs.spec }}
        INPUT_URL: ${{ inputs.url }}
        INPUT_OUT: ${{ inputs.out }}
        INPUT_INSTALL_BROWSER: ${{ inputs.install-browser }}
        INPUT_BROWSER: ${{ inputs.browser }}
        INPUT_START: ${{ inputs.start }}
        INPUT_RESET: ${{ inputs.reset }}
        INPUT_OFFLINE: ${{ inputs.offline }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_MERGE: ${{ inputs.merge }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_PR: ${{ inputs.pr }}
        INPUT_ARTIFACT_NAME: ${{ inputs.artifact-name }}
        INPUT_JOB_INDEX: ${{ strategy.job-index }}
      run: exec "$ACTION_NODE" "$ACTION_SCRIPT" verify

    - name: Upload the report
      id: upload
      if: always() && steps.verify.outputs.upload != ''
      uses: actions/upload-artifact@v6
      with:
        name: ${{ steps.verify.outputs.artifact-name }}
        path: ${{ steps.verify.outputs.upload }}
        overwrite: true

    - name: Summary and comment
      id: announce
      if: ${{ !cancelled() && steps.verify.outputs.result != '' }}
      shell: bash
      env:
        ACTION_NODE: ${{ steps.setup.outputs.node }}
        ACTION_SCRIPT: ${{ steps.setup.outputs.script }}
        INPUT_RESULT: ${{ steps.verify.outputs.result }}
        INPUT_FOLDER: ${{ steps.verify.outputs.folder }}
        INPUT_ARTIFACT_NAME: ${{ steps.verify.outputs.artifact-name }}
        INPUT_ARTIFACT_URL: ${{ steps.upload.outputs.artifact-url }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_PR: ${{ inputs.pr }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_PUBLISH: ${{ inputs.publish }}
        INPUT_PUBLIC_URL: ${{ inputs.public-url }}
      run: exec "$ACTION_NODE" "$ACTION_SCRIPT" announce
