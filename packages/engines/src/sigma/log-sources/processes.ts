import { fieldOf } from '../../inspector';
import { datasets, PRESENT, type Feed, type FieldMap, type Wanted } from './feed';
import type { FieldReader } from './field-readers';

const ECS_NAMES = {
  Image: ['process.executable'],
  CommandLine: ['process.command_line'],
  CurrentDirectory: ['process.working_directory'],
  ProcessId: ['process.pid'],
  ParentImage: ['process.parent.executable'],
  ParentCommandLine: ['process.parent.command_line'],
  ParentProcessId: ['process.parent.pid'],
  OriginalFileName: ['process.pe.original_file_name'],
  Company: ['process.pe.company'],
  Description: ['process.pe.description'],
  Product: ['process.pe.product'],
  User: ['user.name'],
  Computer: ['host.name'],
};

export const ECS_PROCESS: FieldMap = { names: ECS_NAMES };

/** Rules ask for a path that ends in `/curl`, where the log may only have the `curl` that was typed. */
function programIn(...fields: string[]): FieldReader {
  return (event) => {
    const written = fields
      .map((field) => fieldOf(event, field))
      .find((value) => typeof value === 'string');
    const program = written?.split(' ', 1)[0];
    return program === undefined || program.includes('/') ? program : `/${program}`;
  };
}

export const AUDITD_PROCESS: FieldMap = {
  names: { CommandLine: ECS_NAMES.CommandLine, User: ECS_NAMES.User, CurrentDirectory: ['cwd'] },
  computed: { Image: programIn('process.executable', 'process.command_line') },
};

export const SUDO_PROCESS: FieldMap = {
  names: {
    CommandLine: ECS_NAMES.CommandLine,
    User: ['user.effective.name'],
    CurrentDirectory: ECS_NAMES.CurrentDirectory,
  },
  computed: { Image: programIn('process.command_line') },
};

const MEMORY_PROCESS: FieldMap = {
  names: {
    ...ECS_NAMES,
    Image: [...ECS_NAMES.Image, 'memory.assumed_path'],
    ParentImage: [...ECS_NAMES.ParentImage, 'memory.assumed_parent_path'],
  },
};

/** A dump may give only the name of a process, where rules ask for a path. */
export function processesInMemory(system: 'windows' | 'linux'): Feed {
  return datasets('memory.process', MEMORY_PROCESS, { 'host.os.type': [system] });
}

const SYSTEMS = ['windows', 'linux', 'macos'] as const;

/** Records that name no channel but plainly tell of a new process. Its path tells the system. */
export function unlabelledProcesses(system: (typeof SYSTEMS)[number]): Feed {
  const path: Wanted = system === 'windows' ? { only: PRESENT, not: ['/*'] } : ['/*'];
  const shapes: Feed['where'][] = [
    { CommandLine: PRESENT, Image: path, EventID: null },
    { EventID: ['1'], Image: path },
    { 'process.command_line': PRESENT, 'process.executable': path, EventID: null },
  ];
  if (system === 'windows') shapes.push({ EventID: ['1'], CommandLine: PRESENT, Image: null });
  const where = {
    Channel: null,
    'event.dataset': { not: ['syslog', 'journald', 'auditd', 'access'] },
    'event.category': { not: ['network', 'file', 'registry', 'authentication'] },
    'host.os.type':
      system === 'macos' ? [system] : { not: SYSTEMS.filter((name) => name !== system) },
  };
  return { where, anyOf: shapes, fields: ECS_PROCESS };
}
