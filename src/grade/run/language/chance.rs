//! Makes Java's and .NET's random numbers repeat at every grading; `sitecustomize.py` does Python's.
//!
//! Each `new Random()` takes the next seed of a sequence, so a loop that makes one for every try
//! still ends. The sequence is a class added to the source itself, which any command can build.

use super::{SourceFile, pattern};

/// Holds a number that differs from run to run of one submission. Java's host sets a property instead.
pub const SEED_VARIABLE: &str = "SCORESHEET_SEED";

const JAVA: &str = r#"class CHANCE { static final java.util.Random SEEDS = new java.util.Random(Long.parseLong(System.getProperty("SCORESHEET_SEED", System.getenv("SCORESHEET_SEED"))) ^ SALT); }"#;
const CSHARP: &str = r#"static class CHANCE { public static readonly System.Random SEEDS = new System.Random(int.Parse(System.Environment.GetEnvironmentVariable("SCORESHEET_SEED")) ^ SALT); }"#;
const BASIC: &str = r#"Class CHANCE
Public Shared ReadOnly SEEDS As New System.Random(CInt(System.Environment.GetEnvironmentVariable("SCORESHEET_SEED")) Xor SALT)
End Class"#;

/// Seeds the sources of one language.
pub fn seed(sources: &mut [SourceFile]) {
    let own_class = pattern!(r"(?i-u)\b(class|struct|module) +(Random|Math)\b");
    if sources.iter().any(|it| own_class.is_match(&it.text)) {
        return;
    }
    for (index, source) in sources.iter_mut().enumerate() {
        let lower = source.name.to_ascii_lowercase();
        let (class, calls) = match lower.rsplit('.').next() {
            Some("java") => (JAVA, java_calls(&source.text)),
            Some("cs") => (CSHARP, csharp_calls(&source.text)),
            Some("vb") => (BASIC, basic_calls(&source.text)),
            _ => continue,
        };
        if calls != source.text {
            let salt = index % 2000 * 1_000_003;
            let class = class.replace("SALT", &salt.to_string());
            let name = format!("ScoresheetChance{index}");
            let calls = calls.replace("CHANCE.SEEDS", &format!("{name}.SEEDS"));
            source.text = format!("{calls}\n{}\n", class.replace("CHANCE", &name));
        }
    }
}

fn java_calls(text: &str) -> String {
    let text = pattern!(r"(?-u)\b(new +(java\.util\.)?Random) *\( *\)")
        .replace_all(text, "${1}(CHANCE.SEEDS.nextLong())");
    pattern!(r"(?-u)\b(java\.lang\.)?Math\.random *\( *\)")
        .replace_all(&text, "CHANCE.SEEDS.nextDouble()")
        .into_owned()
}

fn csharp_calls(text: &str) -> String {
    pattern!(r"(?-u)\b(?:new +(?:System\.)?Random *\( *\)|(Random +\w+ *= *)new *\( *\)|(?:System\.)?Random\.Shared\b)")
        .replace_all(text, "${1}new System.Random(CHANCE.SEEDS.Next())")
        .into_owned()
}

fn basic_calls(text: &str) -> String {
    pattern!(r"(?imR-u)\b(New +(?:System\.)?Random|Randomize) *(?:\( *\)|$)")
        .replace_all(text, "${1}(CHANCE.SEEDS.Next())")
        .into_owned()
}
