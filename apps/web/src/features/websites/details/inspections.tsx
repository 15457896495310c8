import { badge, code, expiryBadge, gradeTone, text, time } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, type SiteCertificate, type SiteSecurity, type Website } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../../ui/badge';
import { Facts } from '../../../ui/facts';
import { Card, Muted } from '../../../ui/layout';
import { Loaded } from '../../../ui/states';
import { Ago } from '../../../ui/time';
import { Findings } from '../findings';
import styles from './details.module.css';

const dayOf = (moment: string): string => moment.slice(0, 10);

function Certificate({ report }: { report: SiteCertificate }): ReactElement {
  return (
    <>
      {report.findings.length > 0 && <Findings findings={report.findings} />}
      <div className={styles.part}>
        <Facts
          facts={{
            Trust: badge(
              report.trusted
                ? { label: 'Trusted for this host', tone: 'good' }
                : { label: 'Not trusted', tone: 'critical' },
            ),
            'Earliest expiry': time(report.expiresAt),
            Protocol: text(report.protocol),
            Hosts: code(report.names.join(', ')),
          }}
        />
      </div>
      <ol aria-label="Certificate chain" className={styles.chain}>
        {report.chain.map((link) => (
          <li key={link.fingerprint}>
            <strong>{link.subject}</strong>
            <Badge {...expiryBadge(link.expiresAt)} />
            <p>
              {link.issuer === link.subject ? 'Self-signed' : `Issued by ${link.issuer}`} · valid{' '}
              {dayOf(link.validFrom)} to {dayOf(link.expiresAt)}
            </p>
            <code>SHA-256 {link.fingerprint}</code>
          </li>
        ))}
      </ol>
    </>
  );
}

function Security({ report }: { report: SiteSecurity }): ReactElement {
  const { grade, score, findings, scriptOrigins } = report;
  return (
    <>
      <div className={styles.grade}>
        <b data-tone={gradeTone(grade)}>{grade}</b>
        <div>
          <strong>Score {score}/100</strong>
          <p>
            {findings.length > 0
              ? 'Each finding is below with its fix, the worst first.'
              : 'Nothing to fix.'}
          </p>
        </div>
      </div>
      {findings.length > 0 && <Findings findings={findings} />}
      <div className={styles.part}>
        <Facts
          facts={{
            'Script origins': scriptOrigins?.length
              ? code(scriptOrigins.join(', '))
              : text(
                  scriptOrigins ? 'None besides its own' : 'Unknown: the page could not be read',
                ),
          }}
        />
      </div>
    </>
  );
}

function whyNone(enabled: boolean, setting: string): string {
  return enabled
    ? 'Not seen yet: no check has had an answer to inspect.'
    : `${setting} is off in the settings.`;
}

/** The certificate and the security headers, as last seen. */
export function Inspections({ site }: { site: Website }): ReactElement {
  const query = useCall(api.websites.report, { params: { id: site.id } });
  const { certificate, security } = query.data ?? {};
  const seen = (report?: { checkedAt: string } | null): ReactElement | undefined =>
    report ? (
      <Muted>
        Seen: <Ago time={report.checkedAt} />
      </Muted>
    ) : undefined;
  const plain = site.sslMonitoring && /^http:/i.test(site.url);
  return (
    <Loaded query={query}>
      {() => (
        <>
          <Card title="Certificate" aside={seen(certificate)} padded={!certificate}>
            {certificate ? (
              <div className={styles.parts}>
                <Certificate report={certificate} />
              </div>
            ) : (
              <Muted>
                {plain
                  ? 'None: this address is plain HTTP.'
                  : whyNone(site.sslMonitoring, 'SSL monitoring')}
              </Muted>
            )}
          </Card>
          <Card title="Security" aside={seen(security)} padded={!security}>
            {security ? (
              <div className={styles.parts}>
                <Security report={security} />
              </div>
            ) : (
              <Muted>{whyNone(site.securityScanning, 'Security vulnerability scanning')}</Muted>
            )}
          </Card>
        </>
      )}
    </Loaded>
  );
}
