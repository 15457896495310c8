import { Injectable } from '@nestjs/common';
import { formatCount, messageOf, SECOND, type AnalysisStep, type FileReport } from '@parapet/core';
import { z } from 'zod';
import { Config } from '../../platform/config/config';
import { currentOrganisation, type Scope } from '../../platform/database/scope';
import { Workers } from '../../platform/workers/workers';
import { YaraRules, type ActiveYara } from '../rules/yara-rules';
import type { Conclusion } from './analysis-book';
import { hashesOf, INTELLIGENCE_STEP, listedReasons, sourcesOf } from './listed-reasons';
import { SampleIntelligence, type Listings } from './sample-intelligence';
import { analyseStoredSample, type Analysed, type StoredSample } from './sample-tasks';

export const ANALYSIS_STEP = 'Analysis';

const MAX_HUNTED = 10_000;
const SECONDS = 'must be a number of seconds, up to 3600';

const variablesSchema = z.object({
  PARAPET_ANALYSIS_SECONDS: z.coerce
    .number({ error: SECONDS })
    .positive(SECONDS)
    .max(3600, SECONDS)
    .default(120),
});

export interface Examination extends StoredSample {
  scope: Scope;
  sha256: string;
  signal: AbortSignal;
  /** Its last reports, which stand if this analysis gets less far. */
  earlier?: FileReport[];
}

interface Reading extends Analysed {
  files: FileReport[];
  error?: string;
}

const valuesOf = (files: FileReport[]): string[] =>
  files.flatMap(({ values }) => values.map(({ value }) => value));

/** The built-in analyser: the static steps in a worker, then intelligence and a hunt. */
@Injectable()
export class Examiner {
  readonly timeLimit: number;

  constructor(
    private readonly workers: Workers,
    private readonly intelligence: SampleIntelligence,
    private readonly rules: YaraRules,
    config: Config,
  ) {
    this.timeLimit = config.read(variablesSchema).PARAPET_ANALYSIS_SECONDS * SECOND;
  }

  async examine(examination: Examination): Promise<Conclusion> {
    const { scope, sha256 } = examination;
    const yara = await this.rules.of(currentOrganisation(scope));
    const first = await this.read(examination, yara, new Map());
    const met = {
      rulesVersion: yara.version,
      indicatorsVersion: await this.intelligence.version(),
    };
    const shown = new Set(valuesOf(first.files));
    const hashes = [sha256, ...first.files.flatMap(hashesOf)];
    const values = [...new Set([...hashes, ...shown, ...first.candidates])];
    const listings = await this.intelligence.listings(scope, values);
    // The worker knows no indicators, so it may have left out a listed value as noise.
    const hasMissed = first.candidates.some((value) => listings?.has(value) && !shown.has(value));
    const reading = listings && hasMissed ? await this.read(examination, yara, listings) : first;
    return { ...(await this.judge(examination, reading, listings)), met };
  }

  private async read(
    { path, name, password, signal, earlier = [] }: Examination,
    yara: ActiveYara,
    listings: Listings,
  ): Promise<Reading> {
    const listed = new Map(Array.from(listings, ([value, found]) => [value, sourcesOf(found)]));
    const files: FileReport[] = [];
    try {
      const analysed = await this.workers.run(
        analyseStoredSample,
        { path, name, password, yara, listed },
        { signal, timeLimit: this.timeLimit, onUpdate: (file) => files.push(file) },
      );
      return { ...analysed, files };
    } catch (error) {
      signal.throwIfAborted();
      const furthest = files.length >= earlier.length ? files : earlier;
      return { files: furthest, candidates: [], hasMoreCandidates: false, error: messageOf(error) };
    }
  }

  private async judge(
    { scope, name, sha256, signal }: Examination,
    { files, error, candidates, hasMoreCandidates }: Reading,
    listings: Listings | null,
  ): Promise<Conclusion> {
    const subjects = files.length > 0 ? files : [{ name, sha256, values: [] }];
    const hashes = new Set(subjects.flatMap(hashesOf));
    const values = valuesOf(files);
    const listedFirst = [...values.filter((value) => listings?.has(value)), ...values];
    const hunted = new Set([...new Set([...hashes, ...listedFirst])].slice(0, MAX_HUNTED));
    const sightings = await this.intelligence.sightings(scope, [...hunted], signal);

    const steps: AnalysisStep[] = [];
    if (error) steps.push({ name: ANALYSIS_STEP, outcome: 'failed', detail: error });
    if (listings) {
      const detail = `Only the first ${formatCount(candidates.length)} values were looked up`;
      steps.push(
        hasMoreCandidates
          ? { name: INTELLIGENCE_STEP, outcome: 'partial', detail }
          : { name: INTELLIGENCE_STEP, outcome: 'finished', detail: null },
      );
    }
    return {
      files: files.map((file) => ({
        ...file,
        values: file.values.map((found) => ({
          ...found,
          listedBy: sourcesOf(listings?.get(found.value)),
          events: hunted.has(found.value) ? (sightings.get(found.value)?.count ?? 0) : null,
        })),
      })),
      reasons: listings ? listedReasons(subjects, listings) : [],
      steps,
      evidence: [...hashes].flatMap((hash) => sightings.get(hash)?.evidence ?? []),
      error,
    };
  }
}
