import {
  claimFacts,
  confidenceReason,
  indicatorFacts,
  quantity,
  statusReason,
  text,
  time,
} from '@parapet/api-client';
import { defang, type Indicator } from '@parapet/core';
import { filledFields, type Details, type Section } from '../text/details';

const rowsOf = (fields: Details['fields']): Section['rows'] =>
  filledFields({ title: '', fields }).map(([label, cell]) => [text(label), cell]);

export function indicatorDetails(indicator: Indicator): Details {
  const { ioc, sightings, claims } = indicator;
  return {
    title: defang(ioc),
    summary: statusReason(indicator),
    fields: { ...indicatorFacts(indicator), 'Why so confident': text(confidenceReason(indicator)) },
    sections: [
      {
        title: 'In our logs',
        empty: 'No stored event has held it.',
        rows: rowsOf({
          Events: quantity(sightings?.count),
          First: time(sightings?.firstSeen),
          Last: time(sightings?.lastSeen),
        }),
      },
      ...claims
        .toReversed()
        .map((claim) => ({ title: `From ${claim.source}`, rows: rowsOf(claimFacts(claim)) })),
    ],
  };
}
