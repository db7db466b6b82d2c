/** The library's options. Durations are seconds, and paths are relative to the working directory. */
export interface ExamOptions {
    /** The path of a module that exports `async ({ system, user }) => string`. It runs in a child process. */
    judge?: string;
    /** The id that the certificate is bound to. Required, except for the fake adapter. */
    model?: string;
    /** Files or globs. The default is the shipped exam. */
    fixtures?: string | string[];
    out?: string;
    reportDir?: string;
    contract?: string;
    timeout?: number;
    retries?: number;
    timeLimit?: number;
    concurrency?: number | 'auto';
    limit?: number;
    verdictOnly?: boolean;
    runs?: number;
    minRecall?: number;
    maxFalseAlarms?: number;
    confidence?: number;
    adapter?: 'module' | 'command' | 'http' | 'openai' | 'fake';
    command?: string | string[];
    endpoint?: string;
    /** The name of the variable that holds the key. */
    apiKeyEnv?: string;
    request?: string | Record<string, unknown>;
    rubric?: string;
    threshold?: number;
    ifUnavailable?: 'auto' | 'skip' | 'fail';
    cacheDir?: string;
    spotCheck?: number;
    /** Such as `2/4`. */
    shard?: string;
    /** The path of an earlier `report.json`. */
    baseline?: string;
    calibration?: string;
    gating?: boolean;
}
