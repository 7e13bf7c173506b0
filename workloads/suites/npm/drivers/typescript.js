/* global ts, selectFiles */
/* exported reduceInput, runJob, serializeResult */

// Declares the host functions that the project uses, instead of loading all of lib.dom.d.ts.
const hostDeclarations = `
declare const console: Record<'debug' | 'info' | 'warn' | 'error', (message: string) => void>;
declare function setTimeout(callback: (value?: unknown) => void, delay: number): number;`;

// Parses, type-checks and emits the project, as `tsc` does. `inputFiles` includes the declarations
// of the standard library. The result keeps the program alive.
function runJob(inputFiles) {
  const sources = new Map(Object.entries(inputFiles).map(([name, text]) => [`/${name}`, text]));
  sources.set('/host.d.ts', hostDeclarations);
  const outputFiles = {};
  const host = {
    fileExists: (name) => sources.has(name),
    readFile: (name) => sources.get(name),
    getSourceFile: (name, options) =>
      sources.has(name) ? ts.createSourceFile(name, sources.get(name), options) : undefined,
    writeFile: (name, text) => (outputFiles[name] = text),
    getDefaultLibFileName: () => '/typescript/lib/lib.es5.d.ts',
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
  };
  const compilerOptions = {
    target: ts.ScriptTarget.ES2019,
    module: ts.ModuleKind.ESNext,
    strict: true,
    noLib: true,
    skipLibCheck: true,
    declaration: true,
    sourceMap: true,
  };
  const program = ts.createProgram([...sources.keys()], compilerOptions, host);
  const diagnostics = ts.getPreEmitDiagnostics(program);
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, host));
  program.emit();
  return { program, outputFiles };
}

function serializeResult({ program, outputFiles }) {
  return JSON.stringify({ typeCount: program.getTypeCount(), outputFiles });
}

function reduceInput(inputFiles) {
  return selectFiles(inputFiles, /\/(types|lib\.(decorators.*|es5|es2015\.collection)\.d)\.ts$/);
}
