import {
  artefactParts,
  badge,
  code,
  connectionsPart,
  custodyPart,
  detailPart,
  dumpFacts,
  dumpSentence,
  matchPart,
  memoryBadge,
  memorySentence,
  processesPart,
  stepsPart,
  valuesPart,
  worstFirst,
} from '@parapet/api-client';
import type { MemoryAnalysisDetail, MemoryDump } from '@parapet/core';
import type { Details, Section } from '../text/details';
import { partSections, reasonsSection } from './report';

const analysisSections = (analysis: MemoryAnalysisDetail): Section[] => [
  reasonsSection(worstFirst(analysis.reasons)),
  ...[
    ...stepsPart(analysis.steps),
    ...worstFirst(analysis.matches).map(matchPart),
    ...valuesPart(analysis.values),
    ...processesPart(analysis),
    ...connectionsPart(analysis),
    ...analysis.details.map(detailPart),
    ...artefactParts(analysis),
  ].flatMap(partSections),
];

export function dumpDetails(dump: MemoryDump, analysis?: MemoryAnalysisDetail): Details {
  const isCurrent = analysis && dump.status === 'completed';
  return {
    title: dump.fileName,
    summary: isCurrent ? memorySentence(analysis) : dumpSentence(dump),
    fields: {
      Verdict: badge(analysis && memoryBadge(analysis)),
      ...dumpFacts(dump, analysis),
      Alert: code(analysis?.alertId),
    },
    sections: [
      ...(analysis ? analysisSections(analysis) : []),
      ...custodyPart(dump).flatMap(partSections),
    ],
  };
}
