import { ARCHIVE_PASSWORD, HOUR } from '@parapet/core';
import { lockedZip, type SampleFile } from '@parapet/engines';
import { capeReportOf } from '@parapet/engines/making-reports';
import {
  emlFile,
  encodedPowerShell,
  pdfFile,
  shortcutFile,
  wordFile,
} from '@parapet/engines/making-samples';
import { VILLAINS } from '../logs/cast';

const DROPPER = { name: 'demo-pdf-tools-setup.exe', bytes: Buffer.from('Parapet demo dropper') };

const RANSOM_NOTE = `This is a fictional note of the Parapet demo.
Your files have been encrypted. To decrypt them, send bitcoin to ${VILLAINS.ransomWallet}
or find them at https://${VILLAINS.leakSite}/larkspur
`;

function payrollMail(now: Date): Buffer {
  const date = new Date(now.getTime() - 5 * HOUR);
  const form = wordFile({
    text: 'A fictional form of the Parapet demo.',
    macros: { ThisDocument: 'Sub AutoOpen()\r\n  MsgBox "Parapet demo"\r\nEnd Sub\r\n' },
    template: `https://${VILLAINS.dropperSite}/form.dotm`,
  });
  return emlFile({
    from: 'Larkspur Payroll <payroll@larkspur-payroll.example>',
    to: 'finance@larkspur.example',
    subject: 'Confirm your bank details',
    date,
    headers: [
      'Authentication-Results: mail.larkspur.example; spf=fail; dkim=none; dmarc=fail',
      `Received: from relay.example ([${VILLAINS.credentialStuffer}]) by mail.larkspur.example; ${date.toUTCString()}`,
    ],
    html: `<p>Sign in at <a href="https://${VILLAINS.phishingSite}/">https://portal.larkspur.example/</a></p>`,
    attachments: [{ name: 'bank-details.docm', bytes: form }],
  });
}

const locked = async (name: string, file: SampleFile, password: string): Promise<SampleFile> => ({
  name,
  bytes: Buffer.from(await lockedZip(file, password)),
});

export async function demoFiles(now: Date): Promise<SampleFile[]> {
  const priceList = { name: 'demo-price-list.pdf', bytes: pdfFile({ text: 'Spring bulbs' }) };
  const shortcut = shortcutFile({
    target: String.raw`C:\Windows\System32\cmd.exe`,
    arguments: `/c ${encodedPowerShell(`Write-Output 'https://${VILLAINS.parcelScam}/label'`)}`,
    isMinimised: true,
  });
  return [
    priceList,
    await locked('demo-locked.zip', priceList, 'larkspur'),
    await locked('demo-parcel.zip', { name: 'label.pdf.lnk', bytes: shortcut }, ARCHIVE_PASSWORD),
    { name: 'demo-ransom-note.txt', bytes: Buffer.from(RANSOM_NOTE) },
    { name: 'demo-payroll.eml', bytes: payrollMail(now) },
    DROPPER,
  ];
}

export function demoReport(now: Date): Buffer {
  const report = capeReportOf({
    name: DROPPER.name,
    sha256: VILLAINS.dropperHash,
    size: DROPPER.bytes.length,
    started: new Date(now.getTime() - HOUR),
    address: VILLAINS.commandServer,
    domain: VILLAINS.dropperSite,
  });
  return Buffer.from(JSON.stringify(report));
}
