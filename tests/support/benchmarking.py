"""Fictional tables of cases, small benchmarks, and runs with invented results."""

import json

from medgame.bench.cases import BenchCase
from medgame.bench.runs import AUTHOR_FILE, CASES_FILE, RESULT_FILE, Author, author_folder
from medgame.bench.stored import as_lines, write_record
from medgame.examples import FOLDER
from medgame.pipeline import read_case

ILLNESSES = {
    "cardiology": ("Mitral stenosis", "palpitations", "Echocardiography showed a narrow mitral valve"),
    "endocrinology": ("Graves disease", "heat intolerance", "The thyroid was large and TSH was low"),
    "gastroenterology": ("Ulcerative colitis", "diarrhoea", "Colonoscopy showed an inflamed rectum"),
    "hematology_oncology": ("Hodgkin lymphoma", "night sweats", "The marrow biopsy showed a tumour"),
    "nephrology": ("Membranous nephropathy", "oedema", "Proteinuria led to a renal biopsy"),
    "neurology": ("Focal epilepsy", "seizures", "The EEG was abnormal and a brain MRI was clear"),
    "respiratory_critical_care": ("Lobar pneumonia", "cough", "The left lung showed consolidation"),
    "rheumatology": ("Rheumatoid arthritis", "arthralgia", "Synovitis eased with methotrexate"),
    None: ("An impacted molar", "toothache", "The dental film showed a buried tooth in the mandible"),
}


def patient_row(article, patient, specialty):
    title, complaint, finding = ILLNESSES[specialty]
    text = (
        f"A {20 + article % 60}-year-old woman presented with {article % 997 + patient} days of {complaint}. "
        f"{finding}, at 37.{patient} °C.\\nShe was treated in hospital, and was well at the next visit."
    )
    return {"patient_uid": f"{article}-{patient}", "title": title, "patient": text, "age": [[40.0, "year"]]}


def patient_rows(articles_each, patients=lambda number: 1):
    """For each specialty, and for one of the others, so many articles."""
    return [
        patient_row(7_000_000 + 100 * place + number, patient, specialty)
        for place, specialty in enumerate(ILLNESSES)
        for number in range(articles_each)
        for patient in range(1, patients(number) + 1)
    ]


def example_case(name, specialty="cardiology", **changes):
    case = read_case(FOLDER / name / "case.txt")
    return BenchCase(**case.model_dump() | {"id": name, "specialty": specialty} | changes)


def write_bench(folder, cases, split="test"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{split}.jsonl").write_bytes(as_lines(cases))
    return folder


def write_run(run, cases, results, track="narrative"):
    """`results` holds a list for each author's name."""
    run.mkdir(parents=True, exist_ok=True)
    (run / CASES_FILE).write_bytes(as_lines(cases))
    for name, own in results.items():
        author = Author(name=name, track=track, model=f"openai:{name}", method="staged")
        write_record(author, author_folder(run, author) / AUTHOR_FILE)
        for result in own:
            write_record(result, author_folder(run, author) / result.case / RESULT_FILE)
    return run


def lines_of(file):
    return [json.loads(line) for line in file.read_bytes().splitlines()]
