import { datasets, PRESENT, type Feed, type FeedTable } from './feed';
import {
  AUDITD_PROCESS,
  ECS_PROCESS,
  processesInMemory,
  SUDO_PROCESS,
  unlabelledProcesses,
} from './processes';

const SYSTEM_LOGS = 'syslog journald';

function programs(names: string): Feed {
  return datasets(SYSTEM_LOGS, undefined, { 'process.name': names.split(' ') });
}

function sysmon(id: string): Feed {
  return { where: { Channel: ['Linux-Sysmon/Operational'], EventID: [id] }, fields: ECS_PROCESS };
}

export const UNIX: FeedTable = {
  linux: [
    datasets(`${SYSTEM_LOGS} auditd linux linux.*`),
    { where: { Channel: ['Linux-Sysmon/Operational'] } },
    processesInMemory('linux'),
    unlabelledProcesses('linux'),
  ],
  'linux/syslog': [datasets(SYSTEM_LOGS)],
  'linux/auditd': [datasets('auditd', { names: { SYSCALL: ['syscall'] } })],
  'linux/auth': [
    programs(
      'sshd sshd-* sudo su login passwd chpasswd useradd userdel usermod groupadd groupdel groupmod gpasswd pkexec polkitd systemd-logind',
    ),
    datasets(SYSTEM_LOGS, undefined, { 'log.syslog.facility.name': ['auth', 'authpriv'] }),
    datasets(SYSTEM_LOGS, undefined, { message: ['*pam_*'] }),
    datasets('auth'),
  ],
  'linux/sshd': [programs('sshd sshd-*'), datasets('sshd')],
  'linux/sudo': [
    {
      ...programs('sudo'),
      fields: { names: { USER: ['user.effective.name'], COMMAND: ['process.command_line'] } },
    },
    datasets('sudo'),
  ],
  'linux/cron': [programs('cron crond crontab anacron */cron'), datasets('cron')],
  'linux/clamav': [programs('clamd clamav clamscan clamonacc freshclam'), datasets('clamav')],
  'linux/vsftpd': [programs('vsftpd'), datasets('vsftpd')],
  'linux/guacamole': [programs('guacd guacamole'), datasets('guacamole')],
  'linux/process_creation': [
    sysmon('1'),
    datasets('auditd', AUDITD_PROCESS, { type: ['EXECVE'] }),
    datasets(SYSTEM_LOGS, SUDO_PROCESS, {
      'event.action': ['sudo'],
      'process.command_line': PRESENT,
      'event.outcome': { not: ['failure'] },
    }),
    processesInMemory('linux'),
    unlabelledProcesses('linux'),
  ],
  'linux/network_connection': [sysmon('3')],
  'linux/file_event': [sysmon('11')],
  'macos/process_creation': [unlabelledProcesses('macos')],
  apache: [programs('apache apache2 httpd'), datasets('apache apache.error')],
  nginx: [programs('nginx'), datasets('nginx nginx.error')],
};
