name: Callscope review
description: Keeps one pull-request comment up to date with what the change breaks or leaves behind outside its diff.
branding:
  icon: target
  color: blue

inputs:
  token:
    description: Reads the repository, and writes the comment.
    default: ${{ github.token }}
  root:
    description: The folder to review, from the top of the repository.
    default: .
  check:
    description: With true, the job fails when a finding is proven and not marked wrong.
    default: 'false'
  author:
    description: The login that the token writes as. Only a GitHub App's token needs it, as in my-app[bot].
    default: ''

outputs:
  findings:
    description: The number of findings.
    value: ${{ steps.review.outputs.findings }}
  proven:
    description: How many of them are proven and not marked wrong.
    value: ${{ steps.review.outputs.proven }}

runs:
  using: composite
  steps:
    - name: Build Callscope
      shell: bash
      working-directory: ${{ github.action_path }}
      run: node scripts/build.mjs --out out/action --only cli,worker,action
    - name: Review
      id: review
      shell: bash
      working-directory: ${{ github.action_path }}
      # Inputs pass as variables, so that no shell reads them.
      env:
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_ROOT: ${{ inputs.root }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_AUTHOR: ${{ inputs.author }}
      run: node out/action/action.js
