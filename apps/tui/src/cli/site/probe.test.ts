import { runCli } from '@parapet/testkit/program';
import { scratchFolder } from '@parapet/testkit/scratch';
import {
  issueAuthority,
  issueCertificate,
  tlsIdentity,
} from '@parapet/testkit/web-target-certificates';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';

it('runs the three checks with no server, and fails on what it is told to', async () => {
  const issuer = await issueAuthority('Test CA');
  const leaf = await issueCertificate('127.0.0.1', { issuer, daysLeft: 20 });
  const { url } = await webTarget({ tls: tlsIdentity(leaf) });
  const env = { NODE_EXTRA_CA_CERTS: join(scratchFolder(), 'ca.pem') };
  writeFileSync(env.NODE_EXTRA_CA_CERTS, issuer.pem);

  const [trusting, strict, untrusting] = await Promise.all([
    runCli(['site', 'probe', url, '--json'], { env }),
    runCli(['site', 'probe', url, '--fail-on', 'warning', '--min-grade', 'a', '--ca-file', '-'], {
      input: issuer.pem,
    }),
    runCli(['site', 'probe', url, '--min-score', '0']),
  ]);
  expect(trusting.status).toBe(0);
  expect(JSON.parse(trusting.stdout)).toMatchObject([
    { checkType: 'uptime', status: 'ok', statusCode: 200 },
    { checkType: 'ssl', status: 'warning' },
    { checkType: 'security', securityScore: expect.any(Number) },
  ]);
  expect(strict).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/Phases.*issued by .*Test CA.*Fix/s),
    stderr: expect.stringMatching(/ssl check .* warning.*is below A\n/s),
  });
  expect(untrusting).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/ssl check .* critical.*could not be graded/s),
  });
});

it.each([
  [['--json-condition', '$.count > many'], /--json-condition: Only a number/],
  [['--json-condition', '$.status = ok'], /--json-condition: .* is not a path/],
  [['--expect', '192.0.2.1'], /--expect: It does not apply to http/],
  [['--bearer', 'two words'], /--bearer: /],
])('refuses %j by its flag, and asks nothing', async (args, message) => {
  const target = await webTarget();
  const result = await runCli(['site', 'probe', target.url, ...args]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(target.connections).toBe(0);
});
