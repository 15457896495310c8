import {
  listedReasonId,
  SAMPLE_VERDICTS,
  verdictOf,
  type FileReport,
  type MalwareAnalysisDetail,
  type Reason,
  type SampleVerdict,
} from '@parapet/core';
import { worstFirst } from './report-parts';

export interface FileInTree {
  file: FileReport;
  depth: number;
  /** With all that it holds, so that no archive of malware reads as clean. */
  verdict: SampleVerdict;
}

type Tree = Pick<MalwareAnalysisDetail, 'files' | 'reasons' | 'steps'>;

const worse = (a: SampleVerdict, b: SampleVerdict): SampleVerdict =>
  SAMPLE_VERDICTS.indexOf(a) > SAMPLE_VERDICTS.indexOf(b) ? a : b;

/** The file's own, and those of its analysis that name its hash or a value in it. */
export function reasonsOfFile(analysis: Pick<Tree, 'reasons'>, file: FileReport): Reason[] {
  const held = [file.sha256, file.sha1, file.md5, ...file.values.map(({ value }) => value)];
  const ids = new Set(held.map(listedReasonId));
  return worstFirst([...file.reasons, ...analysis.reasons.filter(({ id }) => ids.has(id))]);
}

function verdictOfFile(analysis: Tree, file: FileReport): SampleVerdict {
  const steps = [...analysis.steps, ...file.steps];
  const verdict = verdictOf([{ reasons: reasonsOfFile(analysis, file), steps }]);
  // Only the first listed values are given a reason each.
  const holdsListed = file.values.some(({ listedBy }) => listedBy.length > 0);
  return holdsListed ? worse(verdict, 'suspicious') : verdict;
}

/** Each file follows the one that holds it. */
export function fileTree(analysis: Tree): FileInTree[] {
  const held = new Map<number | null, FileReport[]>();
  for (const file of analysis.files) {
    const siblings = held.get(file.parent) ?? [];
    siblings.push(file);
    held.set(file.parent, siblings);
  }
  const under = (parent: number | null, depth: number): FileInTree[] =>
    (held.get(parent) ?? []).flatMap((file) => {
      const inside = under(file.index, depth + 1);
      const verdict = inside.map((one) => one.verdict).reduce(worse, verdictOfFile(analysis, file));
      return [{ file, depth, verdict }, ...inside];
    });
  return under(null, 0);
}
