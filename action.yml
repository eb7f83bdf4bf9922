name: flamefold
description: Draws a folder of profiles, and fails a pull request that makes them grow past a limit.
branding:
  icon: bar-chart-2
  color: orange

inputs:
  profiles:
    description: The folder that holds the profiles.
    default: profiles
  max-growth:
    description: >-
      How much a pull request may add to a profile's total. Some profiles may have limits of their
      own, as in `5% noisy/*=20%`. Empty sets no limit.
    default: 5%
  options:
    description: More options for `flamefold batch`, such as `--metric alloc`. Spaces split them.
    default: ""
  name:
    description: Names the report's artifact and the baseline. Each use in a workflow needs its own.
    default: profiles

# The logic is in tools/action and tools/comment.py, where their tests reach it.
runs:
  using: composite
  steps:
    - name: Restore the baseline
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/flamefold-${{ inputs.name }}/baseline
        key: flamefold-${{ inputs.name }}-${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before || github.sha }}
        restore-keys: flamefold-${{ inputs.name }}-

    - name: Run flamefold
      id: batch
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action" "$GITHUB_EVENT_NAME" "$PROFILES" "$WORK"'
      env:
        PROFILES: ${{ inputs.profiles }}
        WORK: ${{ runner.temp }}/flamefold-${{ inputs.name }}
        FLAMEFOLD_MAX_GROWTH: ${{ inputs.max-growth }}
        FLAMEFOLD_OPTIONS: ${{ inputs.options }}
        FLAMEFOLD_RELEASE: ${{ github.action_repository && format('{0}/{1}/releases/download/{2}', github.server_url, github.action_repository, github.action_ref) }}

    - name: Upload the report
      id: upload
      if: ${{ !cancelled() && steps.batch.outputs.reported == 'true' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}
        path: ${{ runner.temp }}/flamefold-${{ inputs.name }}/report
        overwrite: true

    - name: Comment on the pull request
      if: ${{ !cancelled() }}
      continue-on-error: true
      shell: bash
      run: python3 "$GITHUB_ACTION_PATH/tools/comment.py" "$WORK/verdict.md"
      env:
        WORK: ${{ runner.temp }}/flamefold-${{ inputs.name }}
        NAME: ${{ inputs.name }}
        TOKEN: ${{ github.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        COMMIT: ${{ github.event.pull_request.head.sha || github.sha }}
        PICTURES: ${{ steps.upload.outputs.artifact-url }}

    - name: Keep the baseline
      if: ${{ !cancelled() && steps.batch.outputs.renewed == 'true' }}
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/flamefold-${{ inputs.name }}/baseline
        key: flamefold-${{ inputs.name }}-${{ github.sha }}
