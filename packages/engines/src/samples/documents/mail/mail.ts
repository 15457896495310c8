import type { Notes, SampleFile } from '../../analyser';
import { RUNNABLE_NAME } from '../commands/traits';
import { quoted, showFacts, showTable, showText } from '../showing';
import { notePasswordForm, readWebPage, type Link } from '../web-page';
import { checksOf, routeOf, valuesOf, type Check, type Header } from './headers';
import { siteOf, webLinksOf, type MailLink } from './links';

/** A message, whichever kind of file it came in. */
export interface Mail {
  headers: Header[];
  from: { name: string; address: string };
  to: string[];
  replyTo: string[];
  subject: string;
  date: string | undefined;
  text: string;
  html: string;
  /** Beside those of its HTML. */
  links: Link[];
  attachments: SampleFile[];
}

interface Sender {
  site: string;
  standing: 'proven' | 'forged' | 'unknown';
  /** It says that it is from a list. Anyone can say so, so this excuses little. */
  isBulk: boolean;
}

const siteOfAddress = (address: string): string => siteOf(address.split('@').at(-1) ?? '');

function senderOf({ from, headers }: Mail, checks: Check[]): Sender {
  const site = siteOfAddress(from.address);
  const found = (method: string, result: string): Check[] =>
    checks.filter((one) => one.isTrusted && one.method === method && one.result === result);
  const isProven = ['dmarc', 'dkim', 'spf']
    .flatMap((method) => found(method, 'pass'))
    .some(({ method, domain }) => (domain ? siteOf(domain) === site : method === 'dmarc'));
  // Forwarding breaks DMARC, and ARC is the forwarder's word that it had held.
  const isForged = found('dmarc', 'fail').length > 0 && found('arc', 'pass').length === 0;
  return {
    site,
    standing: isForged ? 'forged' : isProven ? 'proven' : 'unknown',
    isBulk: headers.some(({ key }) => key === 'list-unsubscribe' || key === 'list-id'),
  };
}

function judgeSender(mail: Mail, sender: Sender, checks: Check[], notes: Notes): void {
  const failed = checks.filter(({ isTrusted, result }) => isTrusted && result.endsWith('fail'));
  const methods = [...new Set(failed.map(({ method }) => method.toUpperCase()))];
  if (methods.length > 0 && sender.standing !== 'proven')
    notes.reason({
      id: 'mail.authentication',
      severity: sender.standing === 'forged' ? 'medium' : 'low',
      message: `It claims to be from ${quoted(sender.site)}, and failed ${quoted(methods.join(' and '))}.`,
      category: sender.standing === 'forged' ? 'phishing' : null,
    });
  const named = /@([\w-]+(?:\.[\w-]+)+)/.exec(mail.from.name.slice(0, 500))?.[1];
  const isRelayed = sender.isBulk || /\bvia\b/i.test(mail.from.name);
  if (named && mail.from.address.includes('@') && siteOf(named) !== sender.site)
    notes.reason({
      id: 'mail.display-name',
      severity: isRelayed ? 'low' : 'medium',
      message: `The sender's name shows an address at ${quoted(named)}, but it is from ${quoted(mail.from.address)}.`,
      techniques: ['T1656'],
    });
  const elsewhere = mail.replyTo.find((address) => siteOfAddress(address) !== sender.site);
  if (elsewhere && !sender.isBulk)
    notes.reason({
      id: 'mail.reply-to',
      severity: 'low',
      message: `Replies go to ${quoted(elsewhere)}, and not to ${quoted(sender.site)}.`,
    });
}

/** Newsletters and receipts send every link through a counter of clicks. */
function mayCountClicks(link: MailLink, sender: Sender): boolean {
  if (link.isDisguised || sender.standing === 'forged') return false;
  return sender.isBulk || (sender.standing === 'proven' && link.pretends === sender.site);
}

/** Honest firms fail DMARC too, and their signatures show a bare name through a counter of clicks. */
function isImpostor({ text, pretends, isDisguised }: MailLink, sender: Sender): boolean {
  const spellsOutSender = pretends === sender.site && /^https?:/i.test(text);
  return sender.standing === 'forged' && (isDisguised || (spellsOutSender && !sender.isBulk));
}

function judgeLinks(links: MailLink[], sender: Sender, notes: Notes): void {
  const differing = links.filter(({ pretends }) => pretends);
  const unexplained = differing.filter((link) => !mayCountClicks(link, sender));
  const impostor = unexplained.find((link) => isImpostor(link, sender));
  const link = impostor ?? unexplained[0] ?? differing[0];
  if (!link) return;
  const isDoubtful = unexplained.length > 0;
  const ending = impostor
    ? ', in a mail that failed DMARC'
    : isDoubtful
      ? ''
      : ', as when a sender counts clicks';
  notes.reason({
    id: 'mail.link-text',
    severity: impostor ? 'high' : isDoubtful ? 'medium' : 'low',
    message: `A link shows ${quoted(link.pretends ?? '')} but goes to ${quoted(link.site)}${ending}.`,
    category: isDoubtful ? 'phishing' : null,
    techniques: isDoubtful ? ['T1566.002'] : [],
  });
}

function noteAttachments(attachments: SampleFile[], notes: Notes): void {
  const rows = attachments.map(({ name, bytes }) => [name, bytes.length]);
  showTable(notes, 'mail.attachments', 'Attachments', ['Name', 'Bytes'], rows);
  for (const file of attachments) notes.child(file);
  const program = attachments.find(({ name }) => RUNNABLE_NAME.test(name));
  if (!program) return;
  notes.reason({
    id: 'mail.attached-program',
    severity: 'medium',
    message: `The attachment ${quoted(program.name)} runs when it is opened on Windows.`,
    techniques: ['T1566.001'],
  });
}

export function noteMail(mail: Mail, notes: Notes): void {
  const { headers, from } = mail;
  showFacts(notes, 'mail.message', 'Message', {
    From: from.name && from.address ? `${from.name} <${from.address}>` : from.name || from.address,
    To: mail.to.join(', '),
    'Reply to': mail.replyTo.join(', '),
    'Return path': valuesOf(headers, 'return-path')[0],
    Subject: mail.subject,
    Date: mail.date,
    'Message ID': valuesOf(headers, 'message-id')[0],
  });
  showTable(
    notes,
    'mail.route',
    'Route, from the sender on',
    ['From', 'Address', 'By', 'Protocol', 'Time'],
    routeOf(headers).map((hop) => [hop.from, hop.address, hop.by, hop.protocol, hop.time]),
  );
  const checks = checksOf(headers);
  if (checks.length === 0)
    showFacts(notes, 'mail.authentication', 'Authentication', { Results: 'None recorded' });
  showTable(
    notes,
    'mail.authentication',
    'Authentication',
    ['Method', 'Result', 'Domain', 'Checked by', 'Counted'],
    checks.map((one) => [one.method, one.result, one.domain, one.checkedBy, one.isTrusted]),
  );
  const page = readWebPage(mail.html);
  const links = webLinksOf([...page.links, ...mail.links]);
  showTable(
    notes,
    'mail.links',
    'Links',
    ['Text', 'Target', 'Text names another site'],
    links
      .toSorted((a, b) => Number(!a.pretends) - Number(!b.pretends))
      .map(({ text, target, pretends }) => [text, target, pretends !== undefined]),
  );
  showText(notes, 'mail.text', 'Text', mail.text);
  notes.text([from.address, ...mail.replyTo, ...links.map(({ target }) => target)].join('\n'));
  const sender = senderOf(mail, checks);
  judgeSender(mail, sender, checks, notes);
  judgeLinks(links, sender, notes);
  notePasswordForm(page, notes);
  noteAttachments(mail.attachments, notes);
}
