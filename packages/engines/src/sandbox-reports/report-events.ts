import type { EventFields, ParsedEvent } from '../readers/reader';
import type { SandboxReport } from './sandbox-report';

/**
 * What the sample did on the network. The datasets are their own, so that a sandbox's traffic is
 * never counted as the organisation's. `now` stands in for a start that the report leaves out.
 */
export function sandboxEvents(report: SandboxReport, analysisId: string, now: Date): ParsedEvent[] {
  const start = report.startTime ? Date.parse(report.startTime) : now.getTime();
  return report.contacts.map(({ kind, after, message, fields: own }) => {
    const all: EventFields = {
      '@timestamp': new Date(start + after).toISOString().replace('Z', '000Z'),
      'event.timestamp_inferred': report.startTime ? undefined : true,
      'event.dataset': `sandbox.${kind}`,
      'event.action': kind,
      message,
      ...own,
      'sandbox.analysis': analysisId,
      'sandbox.product': report.product,
      'sandbox.machine': report.machine ?? undefined,
    };
    const fields = Object.fromEntries(
      Object.entries(all).filter(([, value]) => value !== undefined),
    );
    return { fields, original: JSON.stringify(fields), originalIsFlatJson: false };
  });
}
