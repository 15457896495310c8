const ELF_MACHINES = new Map([
  [3, 'x86'],
  [8, 'mips'],
  [20, 'ppc'],
  [21, 'ppc64'],
  [22, 's390'],
  [40, 'arm'],
  [62, 'x64'],
  [183, 'arm64'],
  [243, 'riscv'],
]);
const PE_MACHINES = new Map([
  [0x14c, 'x86'],
  [0x1c4, 'arm'],
  [0x8664, 'x64'],
  [0xaa64, 'arm64'],
]);

export const elfArchitecture = (machine: number): string | null =>
  ELF_MACHINES.get(machine) ?? null;

export const peArchitecture = (machine: number): string | null => PE_MACHINES.get(machine) ?? null;
