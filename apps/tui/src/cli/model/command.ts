import { Argument, type Command } from 'commander';
import { examples, listCommand, listOptions, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');
const ID = ['<id>', 'in `parapet model list`'] as const;

export function defineModel(program: Command): void {
  const noun = program
    .command('model')
    .description('see, tune and retrain the detection models')
    .addHelpText(
      'after',
      examples(
        'model tune beaconing connections=20',
        'model retrain beaconing',
        'model baseline user ann',
      ),
    );
  listCommand(noun, 'list the models, with their state and accuracy')
    .addHelpText('after', examples('model list'))
    .action(run(async () => (await actions()).listModels));
  noun
    .command('show')
    .description('show a model and its parameters')
    .argument(...ID)
    .addHelpText('after', examples('model show beaconing'))
    .action(run(async () => (await actions()).showModel));
  noun
    .command('tune')
    .description("change a model's parameters")
    .argument(...ID)
    .argument('[settings...]', 'NAME=NUMBER, or NAME=default; `model show` has the names')
    .option('--reset', 'first return every parameter to its default')
    .addHelpText(
      'after',
      examples('model tune beaconing connections=20', 'model tune beaconing --reset'),
    )
    .action(run(async () => (await actions()).tuneModel));
  noun
    .command('retrain')
    .description('make a model learn afresh from the stored events')
    .argument(...ID)
    .option('--no-wait', 'return once the job is queued')
    .addHelpText('after', examples('model retrain beaconing --no-wait'))
    .action(run(async () => (await actions()).retrainModel));
  for (const [verb, enabled] of [
    ['enable', true],
    ['disable', false],
  ] as const) {
    noun
      .command(verb)
      .description(`turn a model ${enabled ? 'on' : 'off'}`)
      .argument('[id]', ID[1])
      .option('--all', 'AI Threat Detection as a whole; each model keeps its own switch')
      .addHelpText('after', examples(`model ${verb} beaconing`, `model ${verb} --all`))
      .action(run(async () => (await actions()).switchTo(enabled)));
  }
  noun
    .command('status')
    .description('say whether AI Threat Detection is on')
    .addHelpText('after', examples('model status'))
    .action(run(async () => (await actions()).showSwitch));
  noun
    .command('patterns')
    .description("group the models' unclosed alerts by source and by behaviour")
    .addHelpText('after', examples('model patterns'))
    .action(run(async () => (await actions()).showPatterns));
  listOptions(
    noun.command('baselines').description('list the users and hosts that have a baseline'),
  )
    .addHelpText('after', examples('model baselines -q kind:host'))
    .action(run(async () => (await actions()).listBaselines));
  noun
    .command('baseline')
    .description('show what is usual for a user or a host')
    .addArgument(new Argument('<kind>', 'which of the two').choices(['host', 'user']))
    .argument('<name>', "as the logs write it, or a host's address")
    .addHelpText('after', examples('model baseline host web-1'))
    .action(run(async () => (await actions()).showBaseline));
}
