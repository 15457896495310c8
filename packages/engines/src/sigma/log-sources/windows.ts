import { datasets, PRESENT, type Feed, type FeedTable, type FieldMap } from './feed';
import { ECS_PROCESS, processesInMemory, unlabelledProcesses } from './processes';

const SYSMON = 'Microsoft-Windows-Sysmon/Operational';
const POWERSHELL = ['Microsoft-Windows-PowerShell/Operational', 'PowerShellCore/Operational'];
const POWERSHELL_CLASSIC = ['Windows PowerShell'];

const SYSMON_EVENTS = {
  file_change: '2',
  network_connection: '3',
  sysmon_status: '4 16',
  process_termination: '5',
  driver_load: '6',
  image_load: '7',
  create_remote_thread: '8',
  raw_access_thread: '9',
  process_access: '10',
  file_event: '11',
  registry_event: '12 13 14',
  registry_add: '12',
  registry_delete: '12',
  registry_set: '13',
  registry_rename: '14',
  create_stream_hash: '15',
  pipe_created: '17 18',
  wmi_event: '19 20 21',
  dns_query: '22',
  file_delete: '23 26',
  clipboard_capture: '24',
  process_tampering: '25',
  file_delete_detected: '26',
  file_block_executable: '27',
  file_block_shredding: '28',
  file_executable_detected: '29',
  sysmon_error: '255',
};

/** Sysmon gives these two one number. */
const REGISTRY_CHANGES: Record<string, Feed['where']> = {
  registry_add: { EventType: { not: ['Delete*'] } },
  registry_delete: { EventType: { not: ['Create*'] } },
};

/** `~` is `Microsoft-Windows-`. */
const CHANNELS = {
  application: ['Application'],
  applocker: ['~AppLocker/*'],
  'appmodel-runtime': ['~AppModel-Runtime/Admin'],
  'appxdeployment-server': ['~AppXDeploymentServer/Operational'],
  'appxpackaging-om': ['~AppxPackaging/Operational'],
  bitlocker: ['~BitLocker/BitLocker Management'],
  'bits-client': ['~Bits-Client/Operational'],
  capi2: ['~CAPI2/Operational'],
  'certificateservicesclient-lifecycle-system': [
    '~CertificateServicesClient-Lifecycle-System/Operational',
  ],
  'codeintegrity-operational': ['~CodeIntegrity/Operational'],
  dhcp: ['~DHCP-Server/Operational'],
  'diagnosis-scripted': ['~Diagnosis-Scripted/Operational'],
  'dns-client': ['~DNS Client Events/Operational', '~DNS-Client/Operational'],
  'dns-server': ['DNS Server'],
  'dns-server-analytic': ['~DNS-Server/Analytical', '~DNSServer/Analytical'],
  'dns-server-audit': ['~DNS-Server/Audit', '~DNSServer/Audit'],
  'driver-framework': ['~DriverFrameworks-UserMode/Operational'],
  'firewall-as': ['~Windows Firewall With Advanced Security/Firewall'],
  'hyper-v-worker': ['~Hyper-V-Worker*'],
  'iis-configuration': ['Microsoft-IIS-Configuration/Operational'],
  'kernel-event-tracing': ['~Kernel-EventTracing*'],
  'kernel-shimengine': ['~Kernel-ShimEngine/*'],
  ldap: ['~LDAP-Client/Debug'],
  'lsa-server': ['~LSA/Operational'],
  'microsoft-servicebus-client': ['Microsoft-ServiceBus-Client*'],
  'msexchange-management': ['MSExchange Management'],
  ntfs: ['~Ntfs/Operational'],
  ntlm: ['~NTLM/Operational'],
  openssh: ['OpenSSH/Operational'],
  powershell: POWERSHELL,
  'powershell-classic': POWERSHELL_CLASSIC,
  'printservice-admin': ['~PrintService/Admin'],
  'printservice-operational': ['~PrintService/Operational'],
  security: ['Security'],
  'security-mitigations': ['~Security-Mitigations/*'],
  sense: ['~SENSE/Operational'],
  'shell-core': ['~Shell-Core/Operational'],
  'smbclient-connectivity': ['~SmbClient/Connectivity'],
  'smbclient-security': ['~SmbClient/Security'],
  'smbserver-connectivity': ['~SMBServer/Connectivity'],
  sysmon: [SYSMON],
  system: ['System'],
  taskscheduler: ['~TaskScheduler/Operational'],
  'terminalservices-localsessionmanager': ['~TerminalServices-LocalSessionManager/Operational'],
  vhdmp: ['~VHDMP/Operational', '~VHDMP-Operational'],
  windefend: ['~Windows Defender/Operational'],
  wmi: ['~WMI-Activity/Operational'],
};

const SECURITY_PROCESS: FieldMap = {
  names: {
    Image: ['NewProcessName'],
    ParentImage: ['ParentProcessName'],
    ProcessId: ['NewProcessId', 'ProcessId'],
    ParentProcessId: ['ProcessId'],
    IntegrityLevel: ['MandatoryLabel'],
    User: ['SubjectUserName'],
    LogonId: ['SubjectLogonId'],
  },
};

/** Defender writes its names with spaces, which some exports keep. */
const DEFENDER: FieldMap = {
  names: {
    NewValue: ['New Value'],
    OldValue: ['Old Value'],
    ProcessName: ['Process Name'],
    SourceName: ['Source Name'],
    ThreatName: ['Threat Name'],
    Feature_Name: ['FeatureName', 'Feature Name'],
    Signature: ['ThreatName', 'Threat Name'],
    Filename: ['Path'],
  },
};

const SERVICE_FIELDS: Record<string, FieldMap> = {
  windefend: DEFENDER,
  // The event for a cleared log has a Channel of its own, which names that log.
  system: { names: { Channel: ['EventData.Channel', 'Channel'] } },
};

function channels(names: string[], where?: Feed['where'], fields?: FieldMap): Feed {
  return {
    where: { Channel: names.map((name) => name.replace('~', 'Microsoft-Windows-')), ...where },
    fields,
  };
}

/** Some exports leave the channel out; the provider, or else a path beside the number, still tells. */
function sysmon(ids: string, more?: Feed['where']): Feed[] {
  const where = { EventID: ids.split(' '), ...more };
  return [
    channels([SYSMON], where),
    datasets('windows.sysmon', undefined, { Channel: null, ...where }),
    { where: { ...where, Channel: null, Image: ['*\\*'] } },
  ];
}

export const WINDOWS: FeedTable = {
  windows: [
    datasets('windows windows.*'),
    { where: { EventID: PRESENT } },
    processesInMemory('windows'),
    unlabelledProcesses('windows'),
  ],
  ...Object.fromEntries(
    Object.entries(CHANNELS).map(([service, names]) => [
      `windows/${service}`,
      [channels(names, undefined, SERVICE_FIELDS[service])],
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(SYSMON_EVENTS).map(([category, ids]) => [
      `windows/${category}`,
      sysmon(ids, REGISTRY_CHANGES[category]),
    ]),
  ),
  'windows/process_creation': [
    channels([SYSMON], { EventID: ['1'] }, ECS_PROCESS),
    channels(['Security'], { EventID: ['4688'] }, SECURITY_PROCESS),
    {
      where: { EventID: ['4688'], Channel: null, NewProcessName: PRESENT },
      fields: SECURITY_PROCESS,
    },
    processesInMemory('windows'),
    unlabelledProcesses('windows'),
  ],
  'windows/ps_script': [
    channels(POWERSHELL, { EventID: ['4104'] }),
    { where: { ScriptBlockText: PRESENT, Channel: null } },
  ],
  'windows/ps_module': [channels(POWERSHELL, { EventID: ['4103'] })],
  'windows/ps_classic_start': [channels(POWERSHELL_CLASSIC, { EventID: ['400'] })],
  'windows/ps_classic_provider_start': [channels(POWERSHELL_CLASSIC, { EventID: ['600'] })],
  'windows/ps_classic_script': [channels(POWERSHELL_CLASSIC, { EventID: ['800'] })],
  antivirus: [
    channels(
      CHANNELS.windefend,
      { EventID: ['1006', '1007', '1008', '1009', '1011', '1012', '1115', '1116', '1117'] },
      DEFENDER,
    ),
  ],
};
