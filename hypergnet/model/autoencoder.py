"""The two sentence encoders, each with the decoder that pretrains it."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ..hypertree.serialise import ROW_LENGTH
from ..hypertree.vocabulary import SENTENCE_LENGTH, Vocabulary
from .config import Config
from .sentences import SentenceDecoder, SentenceEncoder, mean_token


class Rebuilding(NamedTuple):
    loss: Tensor
    spread: Tensor  # the tokens' mean squared distance from their mean
    exact: Tensor  # for each sentence, whether greedy decoding gives it back whole


class AutoEncoder(nn.Module):
    KIND = "encoder"

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config, self.vocabulary = config, vocabulary
        tokens = len(vocabulary.tokens)
        self.node_encoder = SentenceEncoder(config, tokens, SENTENCE_LENGTH)
        self.node_decoder = SentenceDecoder(config, tokens, SENTENCE_LENGTH)
        self.edge_encoder = SentenceEncoder(config, tokens, ROW_LENGTH, structured=True)
        self.edge_decoder = SentenceDecoder(config, tokens, ROW_LENGTH, structured=True)

    def forward(self, ids: Tensor, structure: Tensor | None = None) -> Rebuilding:
        """Rebuild node sentences, or rows of edges if their structure is given."""
        encoder, decoder = (
            (self.node_encoder, self.node_decoder) if structure is None else (self.edge_encoder, self.edge_decoder)
        )
        length = int((ids != 0).sum(1).max())
        ids, structure = ids[:, :length], None if structure is None else structure[:, :length]
        real = ids != 0
        tokens = encoder.token_vectors(ids, structure)[-1]
        vectors = mean_token(tokens, real)
        token_logits, place_logits = decoder(vectors, ids)
        loss, right = cross_entropy(token_logits[real], ids[real]), token_logits.argmax(-1) == ids
        if structure is not None:
            loss = loss + cross_entropy(place_logits[real], structure[real])
            right &= place_logits.argmax(-1) == structure
        # Greedy decoding stays on the true sentence exactly when each token is right given the true ones before it.
        return Rebuilding(loss, (tokens - vectors[:, None]).square()[real].mean(), torch.all(right | ~real, 1))
