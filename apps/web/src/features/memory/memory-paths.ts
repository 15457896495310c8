/** The URL parameter that holds the id of the open dump. */
export const DUMP_PARAMETER = 'dump';

export const dumpPath = (id: string): string =>
  `/memory-forensics?${new URLSearchParams({ [DUMP_PARAMETER]: id })}`;
