/** The URL parameter that holds the id of the open analysis. */
export const ANALYSIS_PARAMETER = 'analysis';

export const analysisPath = (id: string): string =>
  `/malware-analysis?${new URLSearchParams({ tab: 'results', [ANALYSIS_PARAMETER]: id })}`;
