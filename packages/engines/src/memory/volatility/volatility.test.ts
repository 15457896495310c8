import { gzipSync } from 'node:zlib';
import { compileMatcher, EVENT_FIELDS, parseQuery, verdictOf } from '@parapet/core';
import { describeWithCorpus } from '@parapet/testkit/corpus';
import { describe, expect, it } from 'vitest';
import { observablesOf } from '../../indicators';
import { sampleOf } from '../../readers/detection';
import { ruleQuery } from '../../sigma/hunt-query';
import { inspect, rulesOf, sigmaHqTexts } from '../../sigma/sigma.fixture';
import { SigmaRuleSet } from '../../sigma/rule-set';
import { pslistRow, utf16, volatilityJson, workstationFiles } from '../making';
import { rowsOf } from '../scan.fixture';
import { memoryEvents } from './events';
import { machineOf } from './machine';
import { readVolatility, recogniseVolatility } from './read-volatility';

const at = (minute) => new Date(Date.UTC(2025, 0, 2, 9, minute));
const read = (text, name?) => readVolatility([Buffer.from(text)], name);
const outputsOf = (files) =>
  Promise.all(Object.entries(files).map(([name, text]) => read(text, name)));
const machine = async (...tables) => machineOf(await outputsOf(tables.map(volatilityJson)));
const outline = ({ processes }) => processes.map(({ depth, pid }) => `${'-'.repeat(depth)}${pid}`);
const flags = ({ processes }) =>
  processes.flatMap(({ pid, reasons }) => reasons.map(({ id }) => `${pid} ${id}`));
const files = workstationFiles(at(0));
const pslist = files['windows.pslist.json'];

describe('reading', () => {
  it('tells each plugin by its columns', async () => {
    for (const [name, text] of Object.entries(files)) {
      expect(`${(await read(text, 'out.txt')).plugin}.json`).toBe(name);
      expect(recogniseVolatility(await sampleOf('', Buffer.from(text)))).toBe('certain');
    }
    expect((await read(pslist, 'psscan.json')).plugin).toBe('windows.psscan');
    expect(recogniseVolatility(await sampleOf('', Buffer.from('[{"PID":4}]')))).toBe('no');
  });

  it.each([
    ['with a BOM and CRLF', `\uFEFF${pslist.replaceAll('\n', '\r\n')}`],
    ['by PowerShell', utf16(`\uFEFF${pslist}`)],
    ['from a chat', `\`\`\`json${pslist}\`\`\`\n`],
    ['with gzip', gzipSync(pslist)],
    ['as lines', ['', ...JSON.parse(pslist).map((row) => JSON.stringify(row))].join('\n')],
    ['with the banner', `Volatility 3 Framework 2.11.0\nProgress:  100.00\t\tDone\r${pslist}`],
  ])('gives the same for a file saved %s', async (_, saved) => {
    expect(await read(saved)).toEqual(await read(pslist));
    expect(recogniseVolatility(await sampleOf('', Buffer.from(saved)))).toBe('certain');
  });

  it.each([
    ['', 'The file is empty'],
    ['PID\tPPID\tImageFileName\n4\t0\tSystem', 'Run the plugin with "-r json"'],
    [volatilityJson(Array(101).fill(pslistRow(4, 0, 'a', at(0)))), 'More than 100 processes'],
    [pslist.slice(0, 900), 'damaged or cut short'],
    [volatilityJson([{ Variable: 'Is64Bit', Value: 'True' }]), 'columns "Variable, Value"'],
  ])('refuses what it cannot read, and says why (%#)', async (text, why) => {
    await expect(read(text)).rejects.toThrow(why);
  });

  it('keeps the good rows, and is not clean after losing one', async () => {
    const row = JSON.stringify(pslistRow(4, 0, 'System', at(0)));
    const output = await read(`\n${row}\n{"PID": 8, "PP`);
    expect(output).toMatchObject({ records: 1, warnings: [expect.stringContaining('Line 3')] });
    expect(verdictOf([machineOf([output])])).toBe('inconclusive');
    expect(verdictOf([machineOf([await read('\n[]\n', 'pslist.json')])])).toBe('inconclusive');
  });

  it('keeps all 64 bits of an address', async () => {
    const text = files['windows.malfind.json'].replace('2031616', '18446603336221200385');
    expect(rowsOf(machineOf([await read(text)]), 'volatility.injections')[0][2]).toBe(
      '0xffff800000001001',
    );
  });

  it("takes no error for a command line, and a cut name's rest from it", async () => {
    const { processes } = await machine(
      [pslistRow(8, 1, 'a.exe', at(0)), pslistRow(9, 1, 'ApplicationFrameHost.exe', at(1))],
      [
        {
          PID: 8,
          Process: 'a.exe',
          Args: 'Required memory at 0x20 is not valid (process exited?)',
        },
        { PID: 9, Process: 'ApplicationFra', Args: 'C:\\A B\\ApplicationFrameHost.exe -x' },
      ],
    );
    expect(processes).toMatchObject([{ commandLine: null }, { name: 'ApplicationFrameHost.exe' }]);
  });
});

describe('the tree', () => {
  it('shows each process of a loop once, under a parent that started first', async () => {
    const loop = (minute) => [
      pslistRow(20, 10, 'b.exe', at(minute)),
      pslistRow(10, 20, 'a', at(0)),
    ];
    expect(outline(await machine(loop(5)))).toEqual(['10', '-20']);
    expect(outline(await machine(loop(0)))).toEqual(['10', '-20']);
  });

  it('does not blame a process that took the number of an ended parent', async () => {
    const rows = [pslistRow(500, 400, 'csrss.exe', at(0)), pslistRow(400, 1, 'a.exe', at(9))];
    expect(await machine(rows)).toMatchObject({
      reasons: [],
      processes: [{ depth: 0 }, { depth: 0 }],
    });
  });

  it('joins the nested rows of pstree with those of pslist', async () => {
    const [parent, child] = [pslistRow(1, 0, 'a.exe', at(0)), pslistRow(2, 1, 'lsass.exe', at(1))];
    const nested = { ...parent, Cmd: null, __children: [{ ...child, Path: 'C:\\T\\lsass.exe' }] };
    const joined = await machine([parent, child], [nested]);
    expect(outline(joined)).toEqual(['1', '-2']);
    expect(flags(joined)).toEqual(['2 process.wrong-parent', '2 process.wrong-folder']);
  });
});

describe('judging', () => {
  it('finds nothing in a healthy workstation', async () => {
    const healthy = machineOf(await outputsOf(workstationFiles(at(0), { healthy: true })));
    expect(healthy.reasons).toEqual([]);
    expect(verdictOf([healthy])).toBe('clean');
  });

  it('gives the reason for each intruder, in whatever order the files came', async () => {
    const outputs = await outputsOf(files);
    const found = machineOf(outputs);
    expect(found.reasons.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^notepad.exe \(4200\) holds an injected executable.* 0x1f0000$/),
      'svchost.exe (5004) has the wrong parent: explorer.exe (3120) started it, and not services.exe',
      "scvhost.exe (5120) has a name that looks like the system's svchost.exe",
      expect.stringMatching(/^The run key Updater starts .*: C:.*scvhost.exe$/),
    ]);
    expect(found.networkConnections).toMatchObject([
      { protocol: 'tcp', localPort: 135, remoteAddress: null },
      { remoteAddress: '203.0.113.66', remotePort: 443, pid: 5120 },
    ]);
    expect(machineOf(outputs.toReversed()).processes).toEqual(found.processes);
  });

  const lookAlikes = async (names) => {
    const rows = names.split(' ').map((name, index) => pslistRow(index + 9, 1, name, at(0)));
    const { processes } = await machine(rows);
    return processes.flatMap(({ name, reasons }) => (reasons.length > 0 ? name : [])).join(' ');
  };

  it("knows look-alikes from Windows' other programs", async () => {
    const fakes =
      'svch0st.exe lsasss.exe 1sass.exe svchоst.exe csrs.exe expl0rer.exe svchost32.exe rundl132.exe lsass.scr';
    expect(await lookAlikes(fakes)).toBe(fakes);
    const real =
      'iexplore.exe sihost.exe taskhostex.exe lsm.exe Ssms.exe vmms.exe dwm.exe sshd.exe RuntimeBroker.exe dasHost.exe WUDFHost.exe ctfmon.exe wininit.exe';
    expect(await lookAlikes(real)).toBe('');
  });

  it('reads Linux, and flags a program that poses as a kernel thread', async () => {
    const task = (PID, PPID, COMM, TID = PID) => ({ PID, TID, PPID, COMM });
    const socket = {
      'Source Addr': '::1',
      'Destination Addr': '2001:db8::7',
      Proto: 'TCP',
      PID: 70,
    };
    const found = await machine(
      [
        task(1, 0, 'init'),
        task(1, 0, 'x', 5),
        task(9, 2, 'kworker/0:1'),
        task(70, 1, 'kworker/1:1'),
      ],
      [
        { ...socket, Family: 'AF_INET6', 'Source Port': '5000', 'Destination Port': '22' },
        { ...socket, Family: 'AF_UNIX' },
      ],
    );
    expect(found.operatingSystem).toBe('Linux');
    expect(outline(found)).toEqual(['1', '-70', '9']);
    expect(flags(found)).toEqual(['70 process.wrong-parent']);
    expect(found.networkConnections).toMatchObject([{ localPort: 5000, remotePort: 22 }]);
  });
});

describe('events', () => {
  const eventsOf = async (given) =>
    memoryEvents(await outputsOf(given), { at: at(30) }).map(({ fields }) => fields);
  const hits = (product, selection, events) => {
    const rule = `title: t\nlogsource: {product: ${product}, category: process_creation}\ndetection: {s: ${selection}, condition: s}`;
    const set = new SigmaRuleSet(rulesOf(rule));
    const found = events.filter((event) => inspect(set, [event]).findings.length > 0);
    // An alert's Hunt link must lead to the same events.
    const hunt = parseQuery(rulesOf(rule).map(ruleQuery).join(), { fields: EVENT_FIELDS });
    expect(events.filter(compileMatcher(hunt, EVENT_FIELDS))).toEqual(found);
    return found;
  };

  it('are seen by Sigma rules, even from a list with no paths', async () => {
    const selection = String.raw`{Image|endswith: '\svchost.exe', ParentImage|endswith: '\explorer.exe'}`;
    for (const given of [files, { pslist }])
      expect(hits('windows', selection, await eventsOf(given))).toMatchObject([
        { 'process.pid': 5004 },
      ]);
    expect(
      hits('windows', '{CommandLine|contains: notes.txt}', await eventsOf(files)),
    ).toHaveLength(1);
    expect(hits('linux', '{CommandLine|contains: notes.txt}', await eventsOf(files))).toEqual([]);
  });

  it('store no path that the dump did not give, and seem to rules to be in the usual place', async () => {
    const events = await eventsOf({ pslist });
    expect(events.filter((event) => 'process.executable' in event)).toEqual([]);
    expect(
      hits('windows', String.raw`{Image: 'C:\Windows\System32\lsass.exe'}`, events),
    ).toHaveLength(1);
  });

  describeWithCorpus("under SigmaHQ's rules on the places of system programs", (pathOf) => {
    it('raise nothing for a healthy machine', async () => {
      const texts = (await sigmaHqTexts(pathOf)).filter(
        (text) => text.includes('process_creation') && /attack\.t1036/.test(text),
      );
      expect(texts.length).toBeGreaterThan(20);
      const set = new SigmaRuleSet(rulesOf(...texts));
      const healthy = workstationFiles(at(0), { healthy: true });
      for (const given of [healthy, [healthy['windows.pslist.json']]])
        expect(inspect(set, await eventsOf(given)).findings).toEqual([]);
      expect(inspect(set, await eventsOf(files)).findings).not.toEqual([]);
    });
  });

  it("include a shell's history", async () => {
    const row = { PID: 7, Process: 'bash', CommandTime: null, Command: 'curl bad.example' };
    const events = await eventsOf([volatilityJson([row])]);
    expect(hits('linux', '{Image|endswith: /curl}', events)).toHaveLength(1);
  });

  it('hold the addresses that indicators match', async () => {
    expect((await eventsOf(files)).flatMap(observablesOf)).toContain('203.0.113.66');
  });
});
