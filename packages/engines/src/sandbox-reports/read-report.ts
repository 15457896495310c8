import { isJsonObject, readJsonDocument } from '../intel/json-document';
import { jsonOutlineOf } from '../intel/json-outline';
import type { Format, ReadContext } from '../readers/reader';
import { TimeReader } from '../readers/times';
import type { ByteSource } from '../text/bytes';
import { narrowUtf16 } from '../text/encoding';
import { DamagedFile } from '../text/read-report';
import { unpackWhole } from '../text/whole-text';
import { behaviourOf } from './behaviour';
import { contactsIn } from './contacts';
import { withListsEmptied } from './emptied-lists';
import { reasonsOf, scoreOf, stepOf, TOP_SCORE } from './judgement';
import { reportShape } from './report-shape';
import type { SandboxReport } from './sandbox-report';

/** These make a report hundreds of megabytes long, and nothing here reads them. */
const BULKY_LISTS = new Set(['calls', 'enhanced', 'marks', 'new_data', 'procmemory', 'strings']);

/** The start of a long report may hold only one of its sections. Any one row tells it. */
const TELLING_PATHS = [
  ['malscore', 'info'],
  ['malstatus', 'info'],
  ['statistics.processing', 'statistics.signatures'],
  ['info.CAPE_current_commit'],
  ['info.package', 'info.machine'],
  ['info.score', 'signatures'],
  ['CAPE.payloads'],
  ['target.category', 'target.file.sha256'],
  ['behavior.processtree'],
  ['behavior.processes.calls'],
  ['behavior.processes.process_name'],
  ['behavior.generic.process_name'],
];

export const sandboxReportFormat: Format = {
  id: 'sandbox-report',
  title: 'CAPE or Cuckoo report.json',
  recognise(sample) {
    const outline = jsonOutlineOf(sample);
    if (!outline || outline.isFollowed) return 'no';
    const isTold = TELLING_PATHS.some((paths) => paths.every((path) => outline.paths.has(path)));
    return isTold ? 'certain' : 'no';
  },
};

export async function readSandboxReport(
  source: ByteSource,
  context: ReadContext,
): Promise<SandboxReport> {
  const lean = withListsEmptied(narrowUtf16(unpackWhole(source)), BULKY_LISTS);
  const document = await readJsonDocument(lean);
  if (isJsonObject(document) && document.error === true)
    throw new DamagedFile(`CAPE sent no report: ${String(document.error_value)}`);
  if (!isJsonObject(document) || !['info', 'target', 'behavior'].some((key) => key in document))
    throw new DamagedFile(
      'It is not a report of CAPE or Cuckoo: it has no info, target or behavior.',
    );

  const report = reportShape.parse(document);
  const { info, target, behavior, network } = report;
  const isCape =
    ['malscore', 'CAPE'].some((key) => key in document) || /cape/i.test(info.version ?? '');
  const product = isCape ? 'CAPE' : 'Cuckoo';
  const times = new TimeReader(context);
  const [startTime, endTime] = [info.started, info.ended].map((written) => times.read(written));
  times.finish();
  const contacts = contactsIn(network);
  const score = scoreOf(report);
  return {
    product,
    machine: info.machine ?? null,
    name: target.file.name ?? target.url ?? null,
    sha256: target.file.sha256?.toLowerCase().match(/^[\da-f]{64}$/)?.[0] ?? null,
    size: target.file.size ?? null,
    typeName: target.file.type ?? null,
    startTime: startTime ? new Date(startTime).toISOString() : null,
    endTime: endTime ? new Date(endTime).toISOString() : null,
    score: score === undefined ? null : Math.min(Math.max(score / TOP_SCORE, 0), 1),
    behaviour: behaviourOf(behavior, contacts, context.report),
    contacts,
    reasons: reasonsOf(product, report),
    steps: [stepOf(product, report)],
  };
}
