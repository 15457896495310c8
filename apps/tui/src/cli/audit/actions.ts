import { auditView, badge, code, quantity, text } from '@parapet/api-client';
import { api, EVERY_ORGANISATION, type ChainReport } from '@parapet/core';
import { NARROW_AUDIT_COLUMNS } from '../../details/access';
import type { Section } from '../../text/details';
import type { Context } from '../context';
import { EXIT, type ExitStatus } from '../exit';
import { listing } from '../listing';

export const listAudit = listing(
  auditView,
  process.stdout.isTTY ? NARROW_AUDIT_COLUMNS : undefined,
);

function chainSection({ organisation, fault, records, pruned, head }: ChainReport): Section {
  const result = badge(
    fault ? { label: fault.message, tone: 'critical' } : { label: 'Intact', tone: 'good' },
  );
  return {
    title: organisation,
    rows: [
      [text('Result'), result],
      [text('Verified'), quantity(records)],
      ...(pruned > 0 ? [[text('Pruned'), quantity(pruned)]] : []),
      [text(fault ? 'Last intact' : 'Head'), code(head)],
    ],
  };
}

export async function verifyAudit({ client, output, options }: Context): Promise<ExitStatus> {
  const organisation = options.org || EVERY_ORGANISATION;
  const report = await client.with({ organisation }).call(api.audit.verify);
  output.details(report, {
    title: report.ok ? 'The audit trail is intact' : 'The audit trail is not intact',
    fields: { Server: code(client.server) },
    sections: report.chains.map(chainSection),
  });
  return report.ok ? EXIT.done : EXIT.failed;
}
