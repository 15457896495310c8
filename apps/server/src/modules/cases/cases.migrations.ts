import { defineMigration } from '../../platform/database/migration';

export const caseMigrations = [
  defineMigration(155, 'cases', async (schema) => {
    await schema.createTable('cases', {
      rows: 'owned',
      columns: {
        number: 'integer',
        classification: 'text',
        title: 'text',
        description: 'text',
        severity: 'text',
        status: 'text',
        assignee: 'text?',
        verdict: 'text?',
        summary: 'text?',
        mergedInto: 'text?',
        alertCount: 'integer',
        respondBy: 'text',
        respondedAt: 'text?',
        respondedBy: 'text?',
        escalatedAt: 'text?',
        ticketState: 'text?',
        ticketKey: 'text?',
        ticketUrl: 'text?',
        ticketProblem: 'text?',
        version: 'integer',
        createdAt: 'text',
        createdBy: 'text',
        updatedAt: 'text',
        closedAt: 'text?',
        closedBy: 'text?',
      },
      indices: [
        { name: 'numbered', columns: ['organisationId', 'number'], unique: true },
        { name: 'by_status', columns: ['status', 'respondBy'] },
      ],
    });
    const ofCase = {
      rows: 'owned' as const,
      belongsTo: { caseId: 'cases' },
      indices: [{ name: 'by_case', columns: ['caseId'] }],
    };
    await schema.createTable('case_entries', {
      ...ofCase,
      columns: {
        caseId: 'text',
        kind: 'text',
        at: 'text',
        recordedAt: 'text',
        by: 'text',
        text: 'text',
        alertId: 'text?',
        eventId: 'text?',
        event: 'text?',
        marking: 'text?',
        fileId: 'text?',
        step: 'text?',
      },
    });
    await schema.createTable('case_tasks', {
      ...ofCase,
      columns: {
        caseId: 'text',
        title: 'text',
        owner: 'text?',
        doneAt: 'text?',
        doneBy: 'text?',
        version: 'integer',
      },
    });
    await schema.createTable('case_files', {
      ...ofCase,
      columns: {
        caseId: 'text',
        evidenceId: 'text',
        name: 'text',
        size: 'bigint',
        sha256: 'text',
        sha1: 'text',
        md5: 'text',
        problem: 'text?',
        removedAt: 'text?',
      },
    });
    await schema.createTable('case_settings', {
      rows: 'owned',
      columns: { lastNumber: 'integer', deadlines: 'text', sealedTicket: 'text?' },
    });
  }),
  defineMigration(222, 'case-file-scans', (schema) =>
    schema.addColumns('case_files', { rulesVersion: 'text?', scanNews: 'text?' }),
  ),
];
