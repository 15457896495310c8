/** From best to worst. `clean` needs every step to have finished. */
export const SAMPLE_VERDICTS = ['clean', 'inconclusive', 'suspicious', 'malicious'] as const;
export type SampleVerdict = (typeof SAMPLE_VERDICTS)[number];

export const ANALYSIS_STATUSES = ['pending', 'analyzing', 'completed', 'failed'] as const;
export type AnalysisStatus = (typeof ANALYSIS_STATUSES)[number];

/** `partial`: it stopped at a limit. `blocked`: it could not look inside, as with encryption. */
export const STEP_OUTCOMES = ['finished', 'partial', 'blocked', 'failed'] as const;

export const BUILT_IN_ANALYSER = 'built-in';

export const ARCHIVE_PASSWORD = 'infected';

/** Among the formats of imports: it takes any file to analysis. */
export const SAMPLE_IMPORT_FORMAT = 'sample';

/** The id of the reason that intelligence lists a file's hash, or a value in it. */
export const listedReasonId = (value: string): string => `indicator.${value}`;
