import {
  code,
  entityFacts,
  indicatorsTitle,
  listed,
  observable,
  relatedGroups,
  retirementOf,
  text,
} from '@parapet/api-client';
import { entityLabel, type AttributedIndicator, type EntityDetail } from '@parapet/core';
import type { Details } from '../text/details';

export function entityDetails(
  entity: EntityDetail,
  indicators: readonly AttributedIndicator[],
): Details {
  const { name, description, grounds, namesakes, citations, links } = entity;
  const paragraphs = (description ?? '').split('\n').filter((line) => line.trim());
  return {
    title: name,
    summary: retirementOf(entity) ?? undefined,
    fields: entityFacts(entity),
    sections: [
      { title: 'Description', rows: paragraphs.map((line) => [text(line)]) },
      {
        title: 'Harms ascribed to it',
        rows: grounds.map(({ activity, words, source }) => [
          text(activity),
          text(`"${words}" (${source})`),
        ]),
      },
      {
        title: 'Others with one of its names',
        rows: namesakes.map((other) => [
          code(other.id),
          text(`${other.name} (${other.sources.join(', ')}): ${other.shared.join(', ')}`),
        ]),
      },
      ...relatedGroups(entity).map(({ title, entities }) => ({
        title,
        rows: entities.map((other) => [
          text(other.relation),
          text(`${entityLabel(other)} (${other.sources.join(', ')})`),
        ]),
      })),
      {
        title: indicatorsTitle(indicators),
        rows: indicators.map(({ ioc, sources }) => [
          listed(sources),
          observable(ioc, { defanged: true }),
        ]),
      },
      {
        title: 'Sources',
        rows: citations.map(({ source, credit }) => [text(source), text(credit)]),
      },
      { title: 'References', rows: links.map((link) => [text(link)]) },
    ],
  };
}
