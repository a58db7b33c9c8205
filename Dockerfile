# See "In a container" in docs/hosting.md.
FROM python:3.11-slim-bookworm

# So that charts can draw names in any script.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir /src \
    && useradd --create-home wordpar \
    && install --directory --owner wordpar --mode 700 /data

USER wordpar
WORKDIR /data
ENV WORDPAR_DB=/data/wordpar.db NUMBA_CACHE_DIR=/data/cache
VOLUME /data
ENTRYPOINT ["wordpar"]
CMD ["bot"]
