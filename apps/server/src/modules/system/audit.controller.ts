import { Controller } from '@nestjs/common';
import { api, type AuditRecord, type Page, type ResponseOf } from '@parapet/core';
import { Audit } from '../../platform/audit/audit';
import { AuditVerifier } from '../../platform/audit/audit-verifier';
import { Input, Route, type Call } from '../../platform/http/route';

@Controller()
export class AuditController {
  constructor(
    private readonly audit: Audit,
    private readonly verifier: AuditVerifier,
  ) {}

  @Route(api.audit.list)
  list(@Input() { scope, query }: Call<typeof api.audit.list>): Promise<Page<AuditRecord>> {
    return this.audit.list(scope, query);
  }

  @Route(api.audit.verify)
  verify(
    @Input() { scope }: Call<typeof api.audit.verify>,
  ): Promise<ResponseOf<typeof api.audit.verify>> {
    return this.verifier.verify(scope);
  }
}
