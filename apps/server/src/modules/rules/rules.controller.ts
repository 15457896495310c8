import { Readable } from 'node:stream';
import { Controller } from '@nestjs/common';
import {
  api,
  type AttackCoverage,
  type Backtest,
  type Page,
  type Rule,
  type RuleCheck,
  type RuleCounts,
  type RuleDetail,
} from '@parapet/core';
import { Audit } from '../../platform/audit/audit';
import { abandonment } from '../../platform/http/abandonment';
import { attach } from '../../platform/http/attachment';
import { Input, Route, type Call } from '../../platform/http/route';
import { RuleChecker } from './rule-checker';
import { RuleEditor } from './rule-editor';
import { RulesService } from './rules.service';

const { rules } = api;

@Controller()
export class RulesController {
  constructor(
    private readonly service: RulesService,
    private readonly editor: RuleEditor,
    private readonly checker: RuleChecker,
    private readonly audit: Audit,
  ) {}

  @Route(rules.list)
  list(@Input() call: Call<typeof rules.list>): Promise<Page<Rule>> {
    return this.service.list(call, call.query);
  }

  @Route(rules.get)
  get(@Input() call: Call<typeof rules.get>): Promise<RuleDetail> {
    return this.service.get(call, call.params.id);
  }

  @Route(rules.create)
  async create(@Input() call: Call<typeof rules.create>): Promise<Rule[]> {
    const ids = await this.editor.create(call.scope, call.body);
    const added = await this.service.select(call, { ids });
    return added.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  }

  @Route(rules.rewrite)
  async rewrite(@Input() call: Call<typeof rules.rewrite>): Promise<RuleDetail> {
    await this.editor.rewrite(call, call.params.id, call.body);
    return this.service.get(call, call.params.id);
  }

  @Route(rules.update)
  async update(@Input() call: Call<typeof rules.update>): Promise<Rule> {
    await this.editor.choose(call.scope, [await this.service.one(call, call.params.id)], call.body);
    return this.service.one(call, call.params.id);
  }

  @Route(rules.remove)
  remove(@Input() call: Call<typeof rules.remove>): Promise<void> {
    return this.editor.remove(call, call.params.id);
  }

  @Route(rules.bulk)
  async bulk(@Input() call: Call<typeof rules.bulk>): Promise<RuleCounts> {
    const { ids, q, ...choice } = call.body;
    return this.editor.choose(call.scope, await this.service.select(call, { ids, q }), choice);
  }

  @Route(rules.share)
  share(@Input() call: Call<typeof rules.share>): Promise<RuleCounts> {
    return this.editor.share(call, call.body);
  }

  @Route(rules.check)
  check(@Input() { scope, body }: Call<typeof rules.check>): Promise<RuleCheck> {
    return this.checker.check(scope, body.text);
  }

  @Route(rules.backtest)
  backtest(@Input() { scope, body, reply }: Call<typeof rules.backtest>): Promise<Backtest> {
    return this.checker.backtest(scope, body, abandonment(reply));
  }

  @Route(rules.export)
  async export(@Input() call: Call<typeof rules.export>): Promise<Readable> {
    const { q, kind } = call.query;
    const chosen = (await this.service.select(call, { q })).filter((rule) => rule.kind === kind);
    const text = await this.service.fileOf(kind, chosen);
    await this.audit.recordExport(call.scope, rules.export.path, { q, kind, rules: chosen.length });
    if (kind === 'yara') attach(call.reply, 'rules.yar', 'text/plain; charset=utf-8');
    else attach(call.reply, 'rules.yml', `${rules.export.download}; charset=utf-8`);
    return Readable.from([text], { objectMode: false });
  }

  @Route(rules.coverage)
  coverage(@Input() { scope }: Call<typeof rules.coverage>): Promise<AttackCoverage> {
    return this.service.coverage(scope);
  }
}
