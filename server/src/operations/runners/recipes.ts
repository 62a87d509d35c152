/** The files of a kit that depend on the project: where its tests are, and how a container or CI runs it. */
import { inShellFolder, quoted } from './shell';

export interface RecipeFacts {
  runner: string;
  /** From the kit's folder. */
  root: string;
  /** From the root, as are the rest. */
  folders: readonly string[];
  kit: string;
  output: string;
  image: string;
  install: readonly { folder: string; line: string }[];
}

const text = (...lines: string[]) => `${lines.join('\n')}\n`;
/** JSON's strings are YAML's too, and a Dockerfile's. */
const string = (value: string) => JSON.stringify(value);
/** A line break in a path would end a comment. */
const comment = (line: string) => `# ${line.replace(/\p{Cc}/gu, '?')}`;

export function projectScript({ runner, root, folders }: RecipeFacts): string {
  return text(
    '# Read by capture.sh: the root, from this folder, and the folders in which the runner is started.',
    `runner=${runner}`,
    `root=${quoted(root)}`,
    'capture_all() {',
    ...folders.map((folder) => `  capture_in ${quoted(folder)} "$@"`),
    '}',
  );
}

export function recipes({ runner, kit, output, image, install }: RecipeFacts): Record<string, string> {
  const steps = install.map(({ folder, line }) => inShellFolder(folder, line));
  const capture = `sh ${quoted(`./${kit}/capture.sh`)}`;
  const folder = quoted(`/${output.slice(0, output.lastIndexOf('/'))}`);
  // GitHub fills in `${{ }}` before the shell sees a line.
  const forGitHub = (value: string) => string(value.replaceAll('${{', () => "${{ '${{' }}"));
  return {
    Dockerfile: text(
      comment("Captures in a container. From the project's root:"),
      comment(`  docker build -f ${quoted(`${kit}/Dockerfile`)} -t callscope-${runner} .`),
      comment(`  docker run --rm -v "$PWD"${folder}:/capture callscope-${runner}`),
      `FROM ${image}`,
      'WORKDIR /project',
      'COPY . .',
      ...steps.map((step) => `RUN ["sh", "-c", ${string(step)}]`),
      `ENV CALLSCOPE_OUTPUT=/capture/${runner}.jsonl`,
      `ENTRYPOINT ["sh", ${string(`./${kit}/capture.sh`)}]`,
    ),
    // A shell cannot read the line ends that git gives a checkout on Windows.
    '.gitattributes': text('* text eol=lf'),
    'Dockerfile.dockerignore': text('.git', '**/node_modules', '**/.venv', '**/venv', 'target'),
    'github-actions.yml': text(
      comment('Commit the kit, and copy this file to .github/workflows/. Import the artifact.'),
      `name: Capture coverage (${runner})`,
      'on: [push, workflow_dispatch]',
      'permissions:',
      '  contents: read',
      'jobs:',
      '  capture:',
      '    runs-on: ubuntu-latest',
      `    container: ${image}`,
      '    steps:',
      '      - uses: actions/checkout@v4',
      ...[...steps, capture].map((step) => `      - run: ${forGitHub(step)}`),
      '      - uses: actions/upload-artifact@v4',
      '        if: ${{ !cancelled() }}',
      '        with:',
      `          name: callscope-${runner}`,
      `          path: ${forGitHub(output)}`,
      '          include-hidden-files: true',
    ),
    'gitlab-ci.yml': text(
      comment('Commit the kit, and include this file in .gitlab-ci.yml. Import the artifact.'),
      `callscope-${runner}:`,
      `  image: ${image}`,
      '  script:',
      ...[...steps, capture].map((step) => `    - ${string(step)}`),
      '  artifacts:',
      '    when: always',
      `    paths: [${string(output)}]`,
    ),
  };
}
