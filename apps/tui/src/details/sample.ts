import {
  allReasons,
  badge,
  behaviourParts,
  code,
  detailPart,
  fileFacts,
  fileTree,
  foreignText,
  matchPart,
  numberCell,
  quantity,
  reasonsOfFile,
  sampleBadge,
  sampleFacts,
  sampleSentence,
  stepsPart,
  text,
  unfinishedSteps,
  valuesPart,
  VERDICT_BADGES,
  worstFirst,
} from '@parapet/api-client';
import { formatBytes, type FileReport, type MalwareAnalysisDetail } from '@parapet/core';
import { factSection, type Details, type Section } from '../text/details';
import { branch, partSections, reasonsSection, unfinishedSection } from './report';

const contentSections = ({ matches, values, details }: FileReport): Section[] =>
  [
    ...worstFirst(matches).map(matchPart),
    ...valuesPart(values),
    ...details.map(detailPart),
  ].flatMap(partSections);

const treeSection = (analysis: MalwareAnalysisDetail): Section => ({
  title: 'Files',
  columns: ['No.', 'Verdict', 'Size', 'Type', 'Name'],
  rows: fileTree(analysis).map(({ file, depth, verdict }) => [
    numberCell(file.index),
    badge(VERDICT_BADGES[verdict]),
    quantity(file.size, formatBytes),
    text(file.type),
    foreignText(branch(depth) + file.name),
  ]),
});

export function sampleDetails(analysis: MalwareAnalysisDetail): Details {
  const { files, related, steps } = analysis;
  const [sample] = files;
  return {
    title: analysis.fileName,
    summary: sampleSentence(analysis),
    fields: {
      Verdict: badge(sampleBadge(analysis)),
      ...fileFacts(sample ?? analysis),
      Alert: code(analysis.alertId),
    },
    sections: [
      reasonsSection(allReasons(analysis)),
      unfinishedSection(unfinishedSteps(analysis)),
      ...(files.length > 1 ? [treeSection(analysis)] : []),
      ...(analysis.detonated ? behaviourParts(analysis.findings).flatMap(partSections) : []),
      ...(sample ? contentSections(sample) : []),
      factSection('Analysis', sampleFacts(analysis)),
      ...stepsPart([...steps, ...(sample?.steps ?? [])]).flatMap(partSections),
      {
        title: 'Other analyses',
        rows: related.map((one) => [badge(sampleBadge(one)), code(one.id), text(one.environment)]),
      },
    ],
  };
}

/** One of the files that a sample holds. */
export const heldFileDetails = (analysis: MalwareAnalysisDetail, file: FileReport): Details => ({
  title: file.name,
  fields: fileFacts(file),
  sections: [
    reasonsSection(reasonsOfFile(analysis, file)),
    ...contentSections(file),
    ...stepsPart(file.steps).flatMap(partSections),
  ],
});
