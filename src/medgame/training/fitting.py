"""LoRA fine-tuning with TRL and PEFT. Under `accelerate launch`, each process runs all of this."""

import math
import shutil
from collections.abc import Callable
from contextlib import nullcontext
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from datasets import Dataset
from peft import LoraConfig
from transformers import PrinterCallback, TrainerCallback
from trl import SFTConfig, SFTTrainer

from medgame.bench.stored import write_record
from medgame.llm.local_cases import RECORD_FILE
from medgame.llm.local_chat import Chat
from medgame.llm.local_engine import load_base
from medgame.llm.local_files import Stored, find_weights
from medgame.training.adapter import (
    AdapterRecord,
    Ending,
    Recipe,
    checkpoints,
    claimed,
    earlier_record,
    last_whole_checkpoint,
    require_same,
)
from medgame.training.encoding import Encoded, encode, too_long
from medgame.training.examples import read_examples
from medgame.training.stages import TrainingError
from medgame.training.tally import counted

Progress = Callable[[str], None]
_PACKAGES = ("medgame", "torch", "transformers", "trl", "peft", "accelerate")
_SHORT_EXAMPLE = 2048


def fit(examples: Path, folder: Path, base: str, recipe: Recipe, save_every: int, progress: Progress) -> None:
    """Train an adapter into `folder`, from its last checkpoint if it has one."""
    machine = _machine()
    say: Progress = progress if machine.is_main_process else lambda _line: None
    earlier = earlier_record(folder)
    weights = find_weights(base)
    if weights.adapter:
        raise TrainingError(f"{base} is an adapter. Give --base the model that it was trained on.")
    base = base if weights.base.revision else str(weights.base.folder)
    chat = Chat(weights.base.folder, base)
    encoded = encode(read_examples(examples), chat, recipe)
    record = _record(base, weights.base, recipe, encoded, machine)
    resumed = last_whole_checkpoint(folder)
    if earlier and (resumed or earlier.finished):
        require_same(folder, earlier, record)
        if earlier.finished:
            say(f"{folder} is already trained.")
            return
    if encoded.too_long:
        say(f"{too_long(encoded, 'the limit')}\nThey are left out, and listed in {folder / RECORD_FILE}.")
    settings = _settings(folder, recipe, save_every, encoded, machine)
    model = load_base(weights.base, base)
    say(
        f"Training on {counted(len(encoded.input_ids), 'example')} from {counted(len(record.cases), 'case')} "
        f"({sum(map(len, encoded.input_ids)):,} tokens), on {machine.num_processes} × {record.device}"
        + (f", from {resumed.name}" if resumed else "")
    )
    machine.wait_for_everyone()
    with claimed(folder, record) if machine.is_main_process else nullcontext():
        trainer = _trainer(model, settings, record, chat, encoded)
        _train(trainer, resumed, say)
        if machine.is_main_process:
            _finish(folder, record, trainer.state)
    say(f"Wrote {folder}. Use it as: --model local:{folder}")


def _train(trainer: Any, resumed: Path | None, say: Progress) -> None:
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(_Steps(say))
    try:
        trainer.train(resume_from_checkpoint=str(resumed) if resumed else None)
    except torch.OutOfMemoryError:
        raise TrainingError(
            "The GPU ran out of memory. Leave the longest examples out with --max-tokens and --skip-long, "
            "or choose a smaller model."
        ) from None
    trainer.save_model()


def _machine() -> Any:
    machine = PartialState(cpu=not torch.accelerator.is_available())
    if machine.num_processes == 1 and torch.cuda.device_count() > 1:
        raise TrainingError(
            "There are several GPUs. Use them all with: accelerate launch -m medgame train fit ... "
            "or one with CUDA_VISIBLE_DEVICES=0."
        )
    return machine


def _record(base: str, stored: Stored, recipe: Recipe, encoded: Encoded, machine: Any) -> AdapterRecord:
    return AdapterRecord(
        base=base,
        base_revision=stored.revision,
        settings=recipe,
        examples_digest=encoded.digest,
        device=machine.device.type,
        processes=machine.num_processes,
        versions={package: version(package) for package in _PACKAGES},
        stages=encoded.stages,
        sources=encoded.sources,
        too_long=encoded.too_long,
        cases=list(encoded.cases.values()),
    )


def _settings(folder: Path, recipe: Recipe, save_every: int, encoded: Encoded, machine: Any) -> Any:
    turns, spare = divmod(recipe.batch_size, machine.num_processes)
    if spare:
        raise TrainingError(f"--batch-size must be a multiple of the {machine.num_processes} processes.")
    on_cpu = machine.device.type == "cpu"
    return SFTConfig(
        output_dir=str(folder),
        # TRL would otherwise cut every example at 1,024 tokens.
        max_length=None,
        dataset_kwargs={"skip_prepare_dataset": True},
        # One example at a time needs no padding, and the least memory.
        per_device_train_batch_size=1,
        gradient_accumulation_steps=turns,
        pad_to_multiple_of=None,
        activation_checkpointing=not on_cpu or max(map(len, encoded.input_ids)) > _SHORT_EXAMPLE,
        num_train_epochs=recipe.epochs,
        learning_rate=recipe.learning_rate,
        seed=recipe.seed,
        use_cpu=on_cpu,
        bf16=machine.device.type == "cuda" and torch.cuda.is_bf16_supported(),
        ddp_find_unused_parameters=False,
        dataloader_pin_memory=not on_cpu,
        save_steps=save_every,
        save_total_limit=2,
        logging_steps=1,
        logging_nan_inf_filter=False,
        disable_tqdm=True,
        report_to="none",
    )


def _trainer(model: Any, settings: Any, record: AdapterRecord, chat: Chat, encoded: Encoded) -> Any:
    # PEFT writes this name into the adapter, where a path into the Hub's cache would suit no other machine.
    model.name_or_path = record.base
    return SFTTrainer(
        model=model,
        args=settings,
        train_dataset=Dataset.from_dict({"input_ids": encoded.input_ids, "labels": encoded.labels}),
        processing_class=chat.tokenizer,
        peft_config=LoraConfig(
            task_type="CAUSAL_LM",
            r=record.settings.rank,
            lora_alpha=record.settings.alpha,
            target_modules="all-linear",
            revision=record.base_revision,
        ),
    )


def _finish(folder: Path, record: AdapterRecord, state: Any) -> None:
    losses = [round(entry["loss"], 4) for entry in state.log_history if "loss" in entry]
    record.finished = Ending(steps=state.global_step, losses=losses)
    write_record(record, folder / RECORD_FILE)
    for checkpoint in checkpoints(folder):
        shutil.rmtree(checkpoint)
    # A stock model card that names a path on this machine, and a pickle of the trainer's settings.
    for name in ("README.md", "training_args.bin"):
        (folder / name).unlink(missing_ok=True)


class _Steps(TrainerCallback):  # type: ignore[misc]
    def __init__(self, say: Progress) -> None:
        self._say = say

    def on_log(self, _settings: Any, state: Any, _control: Any, logs: dict[str, float], **_: Any) -> None:
        if not math.isfinite(logs.get("loss", 0)):
            raise TrainingError(
                "The loss is no longer a number. Try a lower --learning-rate, in a new folder."
            )
        if "loss" in logs:
            self._say(f"Step {state.global_step} of {state.max_steps}: loss {logs['loss']:.3f}")
