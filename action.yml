name: Judge exam
description: Examine a model that judges whether two records name the same thing, and certify it only if it is good enough.
branding:
  icon: award
  color: purple

# Defaults live in the options' schema, which the CLI and the library share, so each description states its own.
inputs:
  judge:
    description: "Module that exports async ({ system, user }) => string. Needed by the module adapter."
  model:
    description: "Model id that the certificate is bound to. Needed by every adapter but fake."
  fixtures:
    description: "Pair files or globs, separated by commas or line breaks. Default: the shipped exam."
  out:
    description: "Where a pass writes the certificate. Default: gnl-judge-cert.json."
  report-dir:
    description: "Folder for report.json, report.md, report.html and junit.xml. Default: a temporary folder."
  contract:
    description: "Module with the prompt, the parser and the bars. Default: GNL's if it is installed, else the built-in one."
  timeout:
    description: "Seconds for each call. Default: 90, or 8 under GNL's contract."
  retries:
    description: "Further attempts for a pair after a timeout or a provider error. Default: 2."
  time-limit:
    description: "Seconds for the whole exam; pairs left over are unanswered. Default: no limit."
  concurrency:
    description: "Most calls in flight, or auto to find the provider's limit. Default: auto."
  limit:
    description: "At most this many pairs, taken round-robin across labels. Default: all."
  verdict-only:
    description: "Ask only the two gated labels, and stop once failing is certain. Default: false."
  runs:
    description: "Sit the exam this many times; every run must pass. Default: 1."
  min-recall:
    description: "Bar for paraphrase recall, as a fraction; stricter only. Default: the contract's."
  max-false-alarms:
    description: "Bar for near-miss false alarms, as a fraction; stricter only. Default: the contract's."
  confidence:
    description: "Such as 0.95: the exact one-sided bounds must clear the bars too."
  adapter:
    description: "How to reach the judge: module, command, http, openai or fake. Default: module."
  command:
    description: "For the command adapter: words or a JSON array, run with no shell."
  endpoint:
    description: "For the http and openai adapters: an HTTPS URL, or HTTP on loopback."
  api-key-env:
    description: "Name of the variable that holds the key, never the key itself. No key is sent without it."
  request:
    description: "For the openai adapter: JSON merged into the request body."
  rubric:
    description: "File inside the working directory that replaces the system prompt."
  threshold:
    description: "A score at or above this means same. Default: 0.5."
  if-unavailable:
    description: "With no endpoint, model or key: skip, fail, or auto to skip only where GitHub withholds secrets. Default: auto."
  cache-dir:
    description: "Folder of recorded answers to reuse and add to. Default: no cache."
  spot-check:
    description: "Share of cached answers that is asked again; 0 for none. Default: 0.05."
  shard:
    description: "Such as 2/4: ask that slice into cache-dir, with no verdict, comment or artifact."
  baseline:
    description: "An earlier report.json to compare with, none, or auto for the base branch's newest (needs actions: read). Default: auto."
  calibration:
    description: "An approved calibration record to hold the judge to."
  gating:
    description: "Let a calibrated judge gate, and fail on a drifted, retired or skipped one. Default: false."
  github-token:
    description: "Token for the comment (pull-requests: write) and the baseline (actions: read)."
    default: ${{ github.token }}
  comment:
    description: "When to comment on the pull request: always, on-failure or never. Default: always."
  name:
    description: "Identifies the exam's comment, artifact and baseline. Default: the job's id, then the step for a second use in a job, then the matrix values."
  matrix:
    description: "Tells matrix legs apart in the default name. Do not set it."
    default: ${{ toJSON(matrix) }}
  upload-artifact:
    description: "Upload the reports and the certificate as the artifact judge-exam-<name>. Default: true."
  retention-days:
    description: "Days to keep the artifact. Default: the repository's setting."
  working-directory:
    description: "Folder that every path is relative to. Default: the workspace."

outputs:
  verdict:
    description: "passed, failed, inconclusive or skipped. Empty for a shard or a set-up error."
  passed:
    description: "true only when a real judge passed; otherwise false."
  paraphrase-recall:
    description: "Share of reworded duplicates that the judge called the same, such as 0.9333. Empty when none was scored."
  near-miss-false-alarms:
    description: "Share of near-misses that the judge called the same, such as 0.04. Empty when none was scored."
  fixture-set-id:
    description: "Digest of the pairs in the exam."
  certificate:
    description: "The certificate as JSON. Empty unless this run earned one."
  certificate-path:
    description: "Absolute path of the certificate. Empty unless this run earned one."
  report-path:
    description: "Absolute path of report.json; the other reports are beside it."
  artifact-name:
    description: "Name of the artifact. Empty if none was uploaded."
  artifact-url:
    description: "URL of the artifact. Empty if none was uploaded."
  comment-url:
    description: "URL of the pull request's comment. Empty if there is none."
  authority:
    description: "Whether the judge's opinions may gate anything: can_gate, informational or blocked."

runs:
  using: node24
  main: dist/action.js
