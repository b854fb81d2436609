// `witness comment`: posts a result on a pull request.
import { readResult } from '../../report/read-result.ts';
import { commentBody, commentOnPullRequest, describeComment } from '../../report/share/comment.ts';
import { printable } from '../../support/printable.ts';
import { defineCommand } from '../command.ts';
import { flag, FLAGS, outputFolder } from '../flags.ts';

const onWait = (ms: number): void => console.error(`Waiting ${Math.ceil(ms / 1000)} s for GitHub's rate limit.`);

export default defineCommand({
  options: (yargs, { name }) =>
    yargs.positional('dir', outputFolder(name)).options({
      link: flag.text('Where the report can be opened'),
      repo: flag.text('OWNER/NAME (or GITHUB_REPOSITORY)'),
      pr: flag.number("The pull request's number (default: the workflow's)"),
      key: flag.text('Tells apart the comments of several suites'),
      author: flag.text("The token's login, for that of a GitHub App"),
      'api-url': flag.text("The API's URL, for GitHub Enterprise (or GITHUB_API_URL)"),
      'dry-run': flag.toggle('Print the comment as Markdown, and send nothing'),
      json: FLAGS.json,
    }),

  async run(args, { cwd }) {
    const { run } = readResult(args.dir, cwd);
    if (args.dryRun) {
      const body = commentBody(run, args);
      console.log(args.json ? JSON.stringify({ body }) : body.trimEnd());
      return 0;
    }
    const commented = await commentOnPullRequest(run, { ...args, onWait });
    console.log(args.json ? JSON.stringify(commented) : printable(describeComment(commented)));
    return 0;
  },
});
