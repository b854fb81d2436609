// Shares the Action's result: report link, job summary and pull request comment.
import { summary } from '@actions/core';
import { formatMarkdown } from '../../report/markdown.ts';
import { readResult } from '../../report/read-result.ts';
import { commentOnPullRequest, type CommentOutcome, describeComment } from '../../report/share/comment.ts';
import { describeExpiry, type Published, publishReport } from '../../report/share/publish.ts';
import { messageOf } from '../../support/errors.ts';
import { input, pullRequestInput } from './inputs.ts';
import { annotate, setOutputs } from './workflow-commands.ts';

/** GitHub drops a step's summary that is larger than 1 MiB. */
const MOST_SUMMARY_BYTES = 1_000_000;

/** Sharing is no part of the verdict, so its failure is a warning. */
const warnOf = (title: string) => (error: unknown) => annotate({ level: 'warning', title, message: messageOf(error) });

async function publish(): Promise<Published | void> {
  const [to, folder] = [input('publish'), input('folder')];
  if (to && folder) return publishReport(folder, { to, publicUrl: input('public-url') });
}

/** The action's last step: the link, the job summary and the comment. */
export async function announce(): Promise<void> {
  const { run } = readResult(input('result') ?? '', '.');
  const artifact = input('artifact-url');
  const published = await publish().catch(warnOf('Witness did not publish the report'));
  if (published?.endsWithSession) annotate({ level: 'notice', title: 'Witness', message: describeExpiry(published) });
  const link = published?.url ?? artifact;
  setOutputs({ 'report-url': link ?? '' });
  // A presigned link holds the access key's id, which GitHub would mask in a summary if it is a secret.
  const lasting = input('public-url') ? link : (artifact ?? link);
  await summary.addRaw(formatMarkdown(run, { link: lasting, mostBytes: MOST_SUMMARY_BYTES })).write();

  if (input('comment')?.toLowerCase() !== 'true') return;
  const env = { ...process.env, GITHUB_TOKEN: input('github-token') };
  const key = input('artifact-name')?.replace(/\W+/g, '_').slice(-100);
  // A comment is read long after the job's session has ended.
  const options = { env, key, link: published?.endsWithSession ? lasting : link };
  const comment = async (): Promise<CommentOutcome> =>
    commentOnPullRequest(run, { ...options, pr: pullRequestInput() });
  const commented = await comment().catch(warnOf('Witness did not comment'));
  if (commented?.note) annotate({ level: 'notice', title: 'Witness', message: describeComment(commented) });
  else if (commented) console.log(describeComment(commented));
}
