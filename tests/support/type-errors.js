import ts from "typescript";

/** Parsing Node's types is most of a compiler run, and they are the same in every project. */
const parsed = new Map();
const isStock = (file) => /\/node_modules\/(typescript|@types\/node|undici-types)\//.test(file);

/** What `tsc --strict` says of the files. */
export const typeErrors = (files, compilerOptions) => compile(files, compilerOptions).errors;

/**
 * Checks the files and, unless skipLibCheck is on, the declarations that they import.
 * Only the bodies of TypeScript's and Node's own declarations always go unchecked, to save time.
 */
export function compile(files, compilerOptions) {
  const defaults = { strict: true, noEmit: true, target: "es2023", lib: ["es2023"], types: ["node"] };
  const { options, errors } = ts.convertCompilerOptionsFromJson(
    { ...defaults, typeRoots: [`${import.meta.dirname}/../../node_modules/@types`], ...compilerOptions },
    import.meta.dirname,
  );
  const host = ts.createCompilerHost(options);
  // As tsc does. Most of a declaration file is comments.
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  const { getSourceFile } = host;
  host.getSourceFile = (file, ...rest) => {
    const id = `${options.moduleResolution} ${file}`;
    if (!isStock(file)) return getSourceFile(file, ...rest);
    if (!parsed.has(id)) parsed.set(id, getSourceFile(file, ...rest));
    return parsed.get(id);
  };

  const program = ts.createProgram(files, options, host);
  const checked = program.getSourceFiles().filter(({ fileName }) => !isStock(fileName));
  const diagnostics = [
    ...errors,
    ...program.getOptionsDiagnostics(),
    ...checked.flatMap((file) => [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ]),
  ];
  return { program, errors: diagnostics.map((diagnostic) => ts.formatDiagnostic(diagnostic, host).trim()) };
}
