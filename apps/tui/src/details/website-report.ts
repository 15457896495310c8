import {
  badge,
  CHECK_STATUS_BADGES,
  code,
  expiryBadge,
  gradeTone,
  text,
  TIMING_LABELS,
  type Cell,
} from '@parapet/api-client';
import {
  formatDuration,
  TIMING_PHASES,
  type CheckFinding,
  type SecurityGrade,
  type SiteCertificate,
  type SiteSecurity,
  type Timings,
  type WebsiteReport,
} from '@parapet/core';
import type { Section } from '../text/details';

/** Without the phases that did not take place, such as TLS on a plain connection. */
export function timingsCell(timings: Timings | null): Cell {
  const phases = TIMING_PHASES.flatMap((phase) =>
    timings?.[phase] ? `${TIMING_LABELS[phase]} ${formatDuration(timings[phase])}` : [],
  );
  return text(phases.join(' · '));
}

export function gradeCell(grade: SecurityGrade | null, score: number | null): Cell {
  return badge(grade && { label: `${grade}, ${score} of 100`, tone: gradeTone(grade) });
}

export function findingRows(findings: readonly CheckFinding[]): Cell[][] {
  return findings.flatMap(({ problem, fix }) => [
    [badge({ label: 'Finding', tone: 'medium' }), text(problem)],
    [text('    Fix'), text(fix)],
  ]);
}

function certificateRows(certificate: SiteCertificate): Cell[][] {
  const { status, protocol, trusted, names, chain, findings } = certificate;
  const links = chain.flatMap(({ subject, issuer, expiresAt }, index) => {
    const { label, tone } = expiryBadge(expiresAt);
    const signer = subject === issuer ? 'signed by itself' : `issued by ${issuer}`;
    return [
      [text(`Chain ${index + 1}`), text(`${subject}, ${signer}`)],
      [text('  Until'), badge({ label: `${expiresAt.slice(0, 10)} (${label})`, tone })],
    ];
  });
  return [
    [text('Status'), badge(CHECK_STATUS_BADGES[status])],
    [text('TLS'), text(`${protocol}, ${trusted ? 'trusted' : 'not trusted'}`)],
    [text('Names'), code(names.join(', '))],
    ...links,
    ...findingRows(findings),
  ];
}

function securityRows({ grade, score, findings, scriptOrigins }: SiteSecurity): Cell[][] {
  return [
    [text('Grade'), gradeCell(grade, score)],
    ...(scriptOrigins?.length ? [[text('Scripts'), code(scriptOrigins.join(', '))]] : []),
    ...findingRows(findings),
  ];
}

export function reportSections({ certificate, security }: WebsiteReport): Section[] {
  return [
    { title: 'Certificate', rows: certificate ? certificateRows(certificate) : [] },
    { title: 'Security', rows: security ? securityRows(security) : [] },
  ];
}
