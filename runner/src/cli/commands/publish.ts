// `witness publish`: uploads a report to an S3-compatible store.
import { describeExpiry, publishReport } from '../../report/share/publish.ts';
import { defineCommand } from '../command.ts';
import { flag, FLAGS, outputFolder } from '../flags.ts';

export default defineCommand({
  options: (yargs, { name }) =>
    yargs.positional('dir', outputFolder(name)).options({
      to: flag.text('Where it goes: s3://bucket or s3://bucket/prefix', { demandOption: true }),
      endpoint: flag.text("The store's URL, for one that isn't Amazon's (or AWS_ENDPOINT_URL)"),
      region: flag.text("The bucket's region (or AWS_REGION; default: us-east-1)"),
      expires: flag.text('How long the presigned link lasts, up to 7d (default: 7d)'),
      'public-url': flag.text("The bucket's public URL, for a link that doesn't expire"),
      json: FLAGS.json,
    }),

  async run(args, { cwd }) {
    const published = await publishReport(args.dir, { ...args, cwd });
    const { url, files, location } = published;
    // Standard output holds the link alone, for `--link "$(witness publish ...)"`.
    console.error(
      `Uploaded ${files} ${files === 1 ? 'file' : 'files'} to ${location}. ${describeExpiry(published)}`.trim(),
    );
    console.log(args.json ? JSON.stringify(published) : url);
    return 0;
  },
});
