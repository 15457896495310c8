import { pluralise, type SecurityMetrics } from '@parapet/core';

export interface Assurance {
  secure: boolean;
  sentence: string;
}

/** What having no alerts is worth, which depends on whether anything was checked. */
export function assurance(
  {
    events,
    indicators,
    websitesDown,
  }: Pick<SecurityMetrics, 'events' | 'indicators' | 'websitesDown'>,
  websitesUp: number,
): Assurance {
  if (websitesDown) {
    return {
      secure: false,
      sentence: `${pluralise(websitesDown, 'website')} failed the last check.`,
    };
  }
  const checked = [
    websitesUp > 0 && `${pluralise(websitesUp, 'website')} online`,
    events &&
      indicators &&
      `${pluralise(events, 'event')} checked against ${pluralise(indicators, 'indicator')}`,
  ].filter(Boolean);
  return checked.length > 0
    ? { secure: true, sentence: `All systems secure: ${checked.join(', ')}.` }
    : {
        secure: false,
        sentence: 'Not checked: that needs a website, or both a log and an indicator list.',
      };
}
