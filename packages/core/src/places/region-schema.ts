import { z } from 'zod';
import { parseRegion, REGIONS } from './regions';

/** For input: takes either spelling, and gives the one that is stored. */
export const regionSchema = z
  .string()
  .overwrite((written) => parseRegion(written) ?? written)
  .pipe(z.enum(REGIONS, { error: `Region must be one of ${REGIONS.join(', ')}` }));
