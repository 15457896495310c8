// Reports of runs that never took place, for tests and the demo.

interface MadeRun {
  name: string;
  sha256: string;
  size?: number;
  started?: Date;
  /** What the sample reaches. */
  address?: string;
  domain?: string;
}

const FOLDER = String.raw`C:\Users\analyst\AppData\Local\Temp`;
const RUN_KEY = String.raw`HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Run\Updater`;
const RUN_SECONDS = 120;

const written = (time: number): string =>
  new Date(time).toISOString().slice(0, 19).replace('T', ' ');

/** A sample that starts a shell, leaves a file and a run key, and fetches a page. */
export function capeReportOf({
  name,
  sha256,
  size = 1024,
  started = new Date('2025-01-02T03:04:05Z'),
  address = '198.51.100.77',
  domain = 'updates.sample.example',
}: MadeRun): Record<string, unknown> {
  const process = (id: number, parent: number, image: string, line: string): object => ({
    process_id: id,
    parent_id: parent,
    process_name: image,
    calls: [{ api: 'NtClose', arguments: [{ name: 'Handle', value: '0x1c' }] }],
    environ: { CommandLine: line },
  });
  return {
    target: { category: 'file', file: { name, size, sha256, type: 'PE32 executable' } },
    info: {
      version: '2.4-CAPE',
      started: written(started.getTime()),
      ended: written(started.getTime() + RUN_SECONDS * 1000),
      package: 'exe',
      machine: { name: 'win10', label: 'win10-x64' },
    },
    behavior: {
      processes: [
        process(4120, 2988, name, `"${FOLDER}\\${name}"`),
        process(4388, 4120, 'cmd.exe', 'cmd.exe /c echo marker'),
      ],
      summary: {
        files: [`${FOLDER}\\updater.dat`, String.raw`C:\Windows\win.ini`],
        write_files: [`${FOLDER}\\updater.dat`],
        keys: [RUN_KEY],
        write_keys: [RUN_KEY],
      },
    },
    network: {
      hosts: [{ ip: address }],
      domains: [{ domain, ip: address }],
      dns: [{ request: domain, type: 'A', answers: [{ type: 'A', data: address }] }],
      tcp: [{ src: '192.0.2.10', sport: 49_710, dst: address, dport: 80, time: 7.5 }],
      http: [
        { host: domain, port: 80, method: 'GET', uri: `http://${domain}/next`, path: '/next' },
      ],
    },
    signatures: [
      { name: 'starts_shell', description: 'Starts a command shell', severity: 2 },
      {
        name: 'run_key',
        description: 'Sets itself to start with Windows',
        severity: 3,
        categories: ['persistence'],
      },
    ],
    ttps: [{ signature: 'run_key', ttps: ['T1547.001'], mbcs: [] }],
    malscore: 8.5,
    malstatus: 'Malicious',
  };
}
