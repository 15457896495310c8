import {
  fieldErrors,
  newWebsiteSchema,
  SECURITY_GRADES,
  type CheckStatus,
  type SecurityGrade,
  type WebsiteSettings,
} from '@parapet/core';
import {
  certificateOf,
  certificatesIn,
  outcomesOf,
  probeOnce,
  StartupError,
  type Probe,
} from '@parapet/server/probe';
import { checkDetails } from '../../details/checks';
import { reportSections } from '../../details/website-report';
import { defaultName } from '../../details/website-settings';
import { span } from '../../text/line';
import type { Context } from '../context';
import { CommandError, EXIT, InvalidFields, type ExitStatus } from '../exit';
import { settingsFrom, type SettingsInput } from './settings';

interface Demands {
  failOn: CheckStatus;
  minGrade?: string;
  minScore?: number;
}

const rank = (grade: string): number => SECURITY_GRADES.indexOf(grade as SecurityGrade);

async function siteFrom(input: SettingsInput): Promise<WebsiteSettings> {
  const name = defaultName(input.url ?? '');
  const parsed = newWebsiteSchema.safeParse({ name, ...(await settingsFrom(input)) });
  if (!parsed.success) throw new InvalidFields(fieldErrors(parsed.error, 'url'));
  const { caCertificate } = parsed.data;
  if (caCertificate && certificatesIn(caCertificate).length === 0)
    throw new InvalidFields({ caCertificate: ['That certificate is damaged, and cannot be read'] });
  return parsed.data;
}

function refuseImpossible({ minGrade, minScore }: Demands, site: WebsiteSettings): void {
  if (minGrade !== undefined && rank(minGrade) < 0)
    throw new InvalidFields({ minGrade: [`It must be one of ${SECURITY_GRADES.join(' ')}`] });
  if (minScore !== undefined && (minScore < 0 || minScore > 100))
    throw new InvalidFields({ minScore: ['It must be from 0 to 100'] });
  if ((minGrade ?? minScore) === undefined || (site.type === 'http' && site.securityScanning))
    return;
  const flag = minGrade === undefined ? 'minScore' : 'minGrade';
  throw new InvalidFields({ [flag]: ['It needs the security check, of an http or https address'] });
}

/** Why the probe fails, if it does. */
function shortfalls(found: Probe, { failOn, minGrade, minScore }: Demands): string[] {
  const failed = outcomesOf(found)
    .filter(({ status }) => status === 'critical' || status === failOn)
    .map(({ checkType, status }) => `the ${checkType} check ended with the status ${status}`);
  if ((minGrade ?? minScore) === undefined) return failed;
  if (!found.securityReport) return [...failed, 'the page could not be graded'];
  const { grade, score } = found.securityReport;
  if (minGrade && rank(grade) < rank(minGrade))
    failed.push(`the grade ${grade} is below ${minGrade}`);
  if (minScore && score < minScore) failed.push(`the score ${score} is below ${minScore}`);
  return failed;
}

export async function probeSite(
  { output }: Context,
  input: SettingsInput & Demands,
): Promise<ExitStatus> {
  const site = await siteFrom(input);
  refuseImpossible(input, site);
  const checkedAt = new Date().toISOString();
  let found: Probe;
  try {
    found = await probeOnce(site, (warning) => output.warn(warning));
  } catch (error) {
    throw error instanceof StartupError ? new CommandError(error.message) : error;
  }

  // Nothing is stored, so there are no ids.
  const basis = {
    id: null,
    organisationId: null,
    websiteId: null,
    websiteName: site.name,
    checkedAt,
  };
  const { uptime, ssl, certificate, securityReport } = found;
  const sections = reportSections({
    certificate: ssl && certificate ? certificateOf(certificate, { ...ssl, checkedAt }) : null,
    security: securityReport ? { ...securityReport, checkedAt } : null,
  });
  // A server that is too old ends the handshake before it shows a certificate.
  if (ssl && !certificate) sections.unshift(...(checkDetails({ ...basis, ...ssl }).sections ?? []));
  output.details(
    outcomesOf(found).map((outcome) => ({ ...basis, ...outcome })),
    { ...checkDetails({ ...basis, ...uptime }), title: site.url, sections },
  );

  const reasons = shortfalls(found, input);
  if (reasons.length === 0) output.done('Passed');
  const failed = span('failed: ', { tone: 'critical', bold: true });
  output.report(reasons.map((reason) => [failed, span(reason)]));
  return reasons.length > 0 ? EXIT.failed : EXIT.done;
}
