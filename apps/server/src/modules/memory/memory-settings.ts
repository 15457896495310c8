import { resolve } from 'node:path';
import { Injectable } from '@nestjs/common';
import { MINUTE } from '@parapet/core';
import { z } from 'zod';
import { Config } from '../../platform/config/config';

const GIGABYTE = 1e9;

const positive = (most: number): z.ZodCoercedNumber =>
  z.coerce
    .number({ error: 'must be a number' })
    .positive('must be above 0')
    .max(most, `must be at most ${most}`);

const variablesSchema = z.object({
  PARAPET_DUMP_FOLDER: z.string().optional(),
  PARAPET_DUMP_MAX_GB: positive(100_000).default(256),
  PARAPET_DUMP_COMMAND: z.string().optional(),
  PARAPET_DUMP_COMMAND_MINUTES: positive(10_000).default(60),
});

/** What the operator has set for dumps. None of it can be changed through the API. */
@Injectable()
export class MemorySettings {
  readonly folder: string | undefined;
  readonly maxUploadBytes: number;
  readonly command: string | undefined;
  readonly commandTimeLimit: number;

  constructor(config: Config) {
    const variables = config.read(variablesSchema);
    // Demo mode lets anyone in, so it reaches none of the operator's files or programs.
    const own = config.demo ? undefined : variables;
    this.folder = own?.PARAPET_DUMP_FOLDER && resolve(own.PARAPET_DUMP_FOLDER);
    this.command = own?.PARAPET_DUMP_COMMAND;
    this.maxUploadBytes = Math.round(variables.PARAPET_DUMP_MAX_GB * GIGABYTE);
    this.commandTimeLimit = variables.PARAPET_DUMP_COMMAND_MINUTES * MINUTE;
  }
}
